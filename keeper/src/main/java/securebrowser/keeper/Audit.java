package securebrowser.keeper;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Clock;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import securebrowser.common.Failure;
import securebrowser.common.Text;
import securebrowser.common.os.SafeFiles;

/** The audit trail: one JSON object a line, holding names and origins but never a value. */
public final class Audit {
  private static final long ROTATE_BYTES = 8 << 20;
  private static final int OLD_FILES = 7;
  private static final int MAX_OLD_FILES = 127;
  private static final Duration KEPT_AT_LEAST = Duration.ofDays(7);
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
    for (int age = 0; newest.size() < count && Files.exists(file(age)); age++) {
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
      rotate();
    }
    try (FileChannel channel = SafeFiles.openPrivate(file(0))) {
      return channel.write(ByteBuffer.wrap((line + "\n").getBytes(UTF_8)), channel.size());
    }
  }

  /** A recent file is never dropped, so that a flood of calls cannot push an event out. */
  private void rotate() throws IOException {
    int oldest = 0;
    while (Files.exists(file(oldest + 1))) {
      oldest++;
    }
    while (oldest >= OLD_FILES
        && Files.getLastModifiedTime(file(oldest))
            .toInstant()
            .isBefore(clock.instant().minus(KEPT_AT_LEAST))) {
      Files.delete(file(oldest--));
    }
    if (oldest >= MAX_OLD_FILES) {
      throw new Failure("the audit trail is full; as root, move " + file(0) + ".* away");
    }
    for (int age = oldest; age >= 0; age--) {
      Files.move(file(age), file(age + 1), StandardCopyOption.ATOMIC_MOVE);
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
