package securebrowser.gate.watch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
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
import securebrowser.common.ProfileName;
import securebrowser.common.SafeFiles;
import securebrowser.common.TrustedFiles;
import securebrowser.config.Layout;
import securebrowser.config.json.Trees;

/**
 * A running gate. It holds a lock on its entry, so the kernel says which entries are alive.
 *
 * @param pid the gate's own process, which names its entry and its socket
 * @param session its number in the audit trail
 * @param since when it started
 */
public record RunningGate(
    long pid,
    String session,
    ProfileName profile,
    String caller,
    Optional<String> task,
    Instant since) {
  /** Lists this session for as long as the returned channel stays open. */
  FileChannel register(Layout layout, int maxSessions) throws IOException {
    Path directory = directory(layout);
    return SafeFiles.locked(
        "register this session",
        directory.resolve("lock"),
        () -> {
          List<RunningGate> holders =
              alive(layout).stream()
                  .filter(other -> other.profile.value().equals(profile.value()))
                  .toList();
          if (holders.size() >= maxSessions) {
            throw new SessionSlot.AllTaken(profile, maxSessions, holders);
          }
          // On the way to tools/list, so written and read without the mapper.
          ObjectNode entry =
              Trees.object()
                  .put("session", session)
                  .put("profile", profile.value())
                  .put("caller", caller)
                  .put("since", since.getEpochSecond());
          task.ifPresent(name -> entry.put("task", name));
          FileChannel channel = SafeFiles.openPrivate(directory.resolve(pid + ".json"));
          try {
            channel.lock();
            channel.write(ByteBuffer.wrap(Trees.line(entry)));
            SafeFiles.openPrivate(usedFile(layout, profile)).close();
            Files.setLastModifiedTime(usedFile(layout, profile), FileTime.from(Instant.now()));
            return channel;
          } catch (IOException e) {
            // Unlocked, the entry counts as that of a gate which has ended.
            channel.close();
            throw e;
          }
        });
  }

  /** Where the gate listens for a person who watches. */
  public Path socket(Layout layout) {
    return socketOf(layout, Long.toString(pid));
  }

  /** The running gates. Not for a gate to call once registered: probing would drop its own lock. */
  public static List<RunningGate> list(Layout layout) {
    return SafeFiles.locked(
        "list the running sessions",
        layout.gateHome().resolve("sessions/lock"),
        () -> alive(layout));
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
    for (String pid : TrustedFiles.jsonNamesIn(directory(layout))) {
      Path file = directory(layout).resolve(pid + ".json");
      try (FileChannel probe = SafeFiles.openPrivate(file)) {
        if (probe.tryLock() != null) {
          Files.deleteIfExists(socketOf(layout, pid));
          Files.delete(file);
          continue;
        }
        JsonNode entry = Trees.parse(Files.readAllBytes(file));
        sessions.add(
            new RunningGate(
                Long.parseLong(pid),
                entry.path("session").asText(),
                new ProfileName(entry.path("profile").asText()),
                entry.path("caller").asText(),
                Optional.ofNullable(entry.get("task")).map(JsonNode::asText),
                Instant.ofEpochSecond(entry.path("since").asLong())));
      }
    }
    return sessions;
  }

  private static Path directory(Layout layout) throws IOException {
    return SafeFiles.privateDirectory(layout.gateHome().resolve("sessions"));
  }

  private static Path socketOf(Layout layout, String pid) {
    return layout.gateHome().resolve("sessions/" + pid + ".sock");
  }

  private static Path usedFile(Layout layout, ProfileName profile) {
    return layout.gateHome().resolve("sessions/" + profile + ".used");
  }
}
