package securebrowser.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import securebrowser.common.Failure;

/** Runs other programs, and the install's own scripts. */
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

  /** Runs one of the install's set-up scripts on this terminal, and returns its status. */
  public static int script(String name, String... arguments)
      throws IOException, InterruptedException {
    Host.requireRoot();
    List<String> command =
        new ArrayList<>(List.of(Host.layout().install().resolve("setup/" + name).toString()));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command).inheritIO().start().waitFor();
  }

  /** Runs {@code bin/person}, which only root can, and returns what it printed. */
  public static String person(byte[] input, String... arguments)
      throws IOException, InterruptedException {
    Host.requireRoot();
    List<String> command = new ArrayList<>(List.of(Host.layout().launcher("person").toString()));
    command.addAll(List.of(arguments));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    try (OutputStream in = process.getOutputStream()) {
      in.write(input);
    }
    String said = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
    if (process.waitFor() != 0) {
      throw new Failure(said.replaceFirst("^secure-browser: ", ""));
    }
    return said;
  }

  public static String person(String... arguments) throws IOException, InterruptedException {
    return person(new byte[0], arguments);
  }
}
