package securebrowser.cli.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import securebrowser.cli.client.Sudo;
import securebrowser.common.Failure;
import securebrowser.common.Text;
import securebrowser.console.Host;

/** The audit trail, as {@code bin/login} copies it out. One file at a time is in memory. */
final class Trail implements AutoCloseable {
  /** How many old lines a follower is given before the new ones. */
  static final int REPLAYED = 1000;

  private static final String END_OF_FILE = "--";

  private final Sudo sudo = Sudo.of(Host.layout());
  private final Process process;
  private final BufferedReader lines;

  private Trail(String option) {
    process = sudo.start("login", List.of(option));
    lines = process.inputReader(UTF_8);
  }

  /** For {@link #nextFile}. */
  static Trail history() {
    return new Trail("--trail");
  }

  /** For {@link #nextLine}. */
  static Trail follow() {
    return new Trail("--follow");
  }

  /** The lines of the next older file, the newest first. */
  Optional<List<String>> nextFile() throws IOException {
    List<String> file = new ArrayList<>();
    for (Optional<String> line = nextLine(); line.isPresent(); line = nextLine()) {
      if (line.get().equals(END_OF_FILE)) {
        Collections.reverse(file);
        return Optional.of(file);
      }
      file.add(line.get());
    }
    return Optional.empty();
  }

  /** Empty at an orderly end. */
  Optional<String> nextLine() throws IOException {
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      if (!line.isEmpty()) {
        return Optional.of(line);
      }
    }
    String said = new String(process.getErrorStream().readAllBytes(), UTF_8).strip();
    if (process.onExit().join().exitValue() != 0) {
      sudo.checkRefusal(said);
      throw new Failure(
          "cannot read the audit trail (%s); run: secure-browser status"
              .formatted(Text.oneLine(said, 300)));
    }
    return Optional.empty();
  }

  @Override
  public void close() {
    process.destroy();
  }
}
