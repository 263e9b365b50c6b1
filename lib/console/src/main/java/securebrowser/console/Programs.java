package securebrowser.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs other programs. */
public final class Programs {
  private Programs() {}

  /** Runs a program and returns what it printed; empty if it failed or is missing. */
  public static Optional<String> output(String... command) {
    try {
      Process process =
          new ProcessBuilder(command)
              .directory(new File("/"))
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      process.getOutputStream().close();
      String out = new String(process.getInputStream().readAllBytes(), UTF_8);
      return process.waitFor() == 0 ? Optional.of(out) : Optional.empty();
    } catch (IOException | InterruptedException e) {
      return Optional.empty();
    }
  }

  /** The same as another user, which only root may ask for. */
  public static Optional<String> outputAs(String user, String... command) {
    return output(
        Stream.concat(Stream.of("sudo", "-n", "-u", user, "--"), Stream.of(command))
            .toArray(String[]::new));
  }
}
