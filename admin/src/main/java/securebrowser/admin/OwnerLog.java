package securebrowser.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import securebrowser.common.Failure;
import securebrowser.common.Text;

/** Puts the owner's own changes into the audit trail. */
final class OwnerLog {
  private OwnerLog() {}

  /** {@code change} follows the person's name in a sentence. */
  static void record(String change) {
    record(Optional.empty(), List.of(change));
  }

  /** A failure only warns, since a full trail must not keep the owner from taking access away. */
  static void record(Optional<String> site, List<String> changes) {
    if (changes.isEmpty()) {
      return;
    }
    String lines =
        changes.stream()
            .map(change -> Text.oneLine(change, change.length()))
            .collect(joining("\n"));
    try {
      PersonKeeper.run(
          lines.getBytes(UTF_8),
          Stream.concat(Stream.of("changed"), site.map(name -> "--site=" + name).stream())
              .toArray(String[]::new));
    } catch (IOException | InterruptedException | Failure e) {
      System.err.println(
          "Warning: the change is made, but is not in the log: " + Failure.describe(e));
    }
  }
}
