package securebrowser.core.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import securebrowser.core.Failure;
import securebrowser.core.Text;
import securebrowser.core.json.Json;
import securebrowser.core.os.SafeFiles;

/** The audit trail: one JSON object a line, holding names and origins but never a value. */
public final class Audit {
  private static final long ROTATE_BYTES = 8 << 20;
  private static final int OLD_FILES = 7;
  private static final int MAX_FIELD = 300;

  private final Path home;
  private final Clock clock;
  private final Json context;

  /** {@code context} holds the fields of every line, such as caller, session and profile. */
  public Audit(Path home, Clock clock, Json context) {
    this.home = home;
    this.clock = clock;
    this.context = context;
  }

  /** Appends a line, or fails: what cannot be recorded must not happen. */
  public void record(String event, Json fields) {
    Json line =
        Json.object()
            .put("time", clock.instant().truncatedTo(ChronoUnit.MILLIS).toString())
            .put("event", event);
    for (Json source : List.of(context, fields)) {
      source
          .members()
          .forEach(
              (key, value) ->
                  line.put(key, Text.oneLine(value.asString(value.toString()), MAX_FIELD)));
    }
    SafeFiles.orFail(
        "write the audit log",
        () -> SafeFiles.locked(home.resolve("audit.lock"), () -> append(line)));
  }

  /** The newest lines, oldest first. */
  public List<Json> tail(int count) {
    List<Json> newest = new ArrayList<>();
    for (int age = 0; age <= OLD_FILES && newest.size() < count && Files.exists(file(age)); age++) {
      Path file = file(age);
      List<String> lines =
          new String(SafeFiles.orFail("read the audit log", () -> Files.readAllBytes(file)), UTF_8)
              .lines()
              .toList();
      for (int i = lines.size() - 1; i >= 0 && newest.size() < count; i--) {
        newest.add(parse(lines.get(i)));
      }
    }
    Collections.reverse(newest);
    return newest;
  }

  private int append(Json line) throws IOException {
    if (Files.exists(file(0)) && Files.size(file(0)) >= ROTATE_BYTES) {
      for (int age = OLD_FILES; age > 0; age--) {
        if (Files.exists(file(age - 1))) {
          Files.move(file(age - 1), file(age), StandardCopyOption.ATOMIC_MOVE);
        }
      }
    }
    try (FileChannel channel = SafeFiles.openPrivate(file(0))) {
      return channel.write(ByteBuffer.wrap((line + "\n").getBytes(UTF_8)), channel.size());
    }
  }

  private Path file(int age) {
    return home.resolve(age == 0 ? "audit.log" : "audit.log." + age);
  }

  private static Json parse(String line) {
    try {
      return Json.parse(line);
    } catch (Failure cutShort) {
      return Json.object().put("time", "").put("event", "damaged line");
    }
  }
}
