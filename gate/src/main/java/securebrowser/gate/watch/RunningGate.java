package securebrowser.gate.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import securebrowser.common.Failure;
import securebrowser.common.ProfileName;
import securebrowser.common.config.Config;
import securebrowser.common.config.Layout;
import securebrowser.common.json.Json;
import securebrowser.common.os.SafeFiles;

/**
 * A running gate. It holds a lock on its entry, so the kernel says which entries are alive.
 *
 * @param id the gate's process id
 */
public record RunningGate(String id, ProfileName profile, String caller, Instant startedAt) {

  /** Lists this session for as long as the returned channel stays open. */
  public FileChannel register(Layout layout, int maxSessions) throws IOException {
    Path directory = directory(layout);
    return SafeFiles.locked(
        directory.resolve("lock"),
        () -> {
          if (alive(layout).stream()
                  .filter(other -> other.profile.value().equals(profile.value()))
                  .count()
              >= maxSessions) {
            throw new Failure(
                "the profile "
                    + profile
                    + " has its "
                    + maxSessions
                    + " sessions already; end one, or raise max_sessions");
          }
          Json entry =
              Json.object()
                  .put("profile", profile.value())
                  .put("caller", caller)
                  .put("started_at", startedAt.toEpochMilli());
          FileChannel channel = SafeFiles.openPrivate(directory.resolve(id + ".json"));
          channel.lock();
          channel.write(ByteBuffer.wrap(entry.toString().getBytes(UTF_8)));
          SafeFiles.openPrivate(usedFile(layout, profile)).close();
          Files.setLastModifiedTime(usedFile(layout, profile), FileTime.from(startedAt));
          return channel;
        });
  }

  /** Where the gate listens for a person who watches, while its browser runs. */
  public Path socket(Layout layout) {
    return socketOf(layout, id);
  }

  /** The running gates. Not for a gate to call once registered: probing would drop its own lock. */
  public static List<RunningGate> list(Layout layout) {
    return SafeFiles.orFail(
        "list the running sessions",
        () -> SafeFiles.locked(directory(layout).resolve("lock"), () -> alive(layout)));
  }

  /** When a session of the profile last started. */
  public static Optional<Instant> lastUse(Layout layout, ProfileName profile) {
    try {
      return Optional.of(Files.getLastModifiedTime(usedFile(layout, profile)).toInstant());
    } catch (IOException never) {
      return Optional.empty();
    }
  }

  /** Also clears away the entries of gates that have ended. */
  private static List<RunningGate> alive(Layout layout) throws IOException {
    List<RunningGate> sessions = new ArrayList<>();
    for (String id : Config.namesIn(directory(layout))) {
      Path file = directory(layout).resolve(id + ".json");
      try (FileChannel probe = SafeFiles.openPrivate(file)) {
        if (probe.tryLock() != null) {
          Files.deleteIfExists(socketOf(layout, id));
          Files.delete(file);
          continue;
        }
        Json entry = Json.parse(Files.readAllBytes(file));
        sessions.add(
            new RunningGate(
                id,
                new ProfileName(entry.get("profile").asString()),
                entry.get("caller").asString(),
                Instant.ofEpochMilli(entry.get("started_at").asLong())));
      }
    }
    return sessions;
  }

  private static Path directory(Layout layout) throws IOException {
    return SafeFiles.privateDirectory(layout.run().resolve("sessions"));
  }

  private static Path socketOf(Layout layout, String id) {
    return layout.run().resolve("sessions/" + id + ".sock");
  }

  private static Path usedFile(Layout layout, ProfileName profile) {
    return layout.run().resolve("sessions/" + profile + ".used");
  }
}
