package securebrowser.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;
import securebrowser.common.Failure;
import securebrowser.console.Programs;

/** Gives standard input to a keeper, so that a secret which is typed or piped never passes root. */
final class SecretPrompt {
  private SecretPrompt() {}

  /** Returns the names under which the keeper has stored something. */
  static List<String> store(String... arguments) throws IOException, InterruptedException {
    ProcessBuilder builder =
        PersonKeeper.builder(arguments).inheritIO().redirectOutput(ProcessBuilder.Redirect.PIPE);
    if (!Prompts.isInteractive()) {
      return stored(builder);
    }
    builder.command().add("--terminal");
    Thread restore = new Thread(() -> Programs.output("sh", "-c", "stty echo </dev/tty"));
    Runtime.getRuntime().addShutdownHook(restore);
    new ProcessBuilder("stty", "-echo").inheritIO().start().waitFor();
    try {
      return stored(builder);
    } finally {
      new ProcessBuilder("stty", "echo").inheritIO().start().waitFor();
      Runtime.getRuntime().removeShutdownHook(restore);
    }
  }

  private static List<String> stored(ProcessBuilder builder)
      throws IOException, InterruptedException {
    Process keeper = builder.start();
    List<String> lines = keeper.inputReader(UTF_8).lines().toList();
    if (keeper.waitFor() != 0) {
      throw new Failure(
          lines.isEmpty()
              ? "the keeper ended before it stored anything; try again"
              : lines.get(lines.size() - 1));
    }
    return lines;
  }
}
