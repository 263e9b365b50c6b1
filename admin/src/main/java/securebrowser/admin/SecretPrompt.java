package securebrowser.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import securebrowser.common.Failure;
import securebrowser.console.Programs;

/** Gives standard input to a keeper, so that a secret which is typed or piped never passes root. */
final class SecretPrompt {
  private SecretPrompt() {}

  /** Logs and returns the names under which the keeper has stored such a {@code kind} of secret. */
  static List<String> store(String kind, String... arguments)
      throws IOException, InterruptedException {
    ProcessBuilder builder =
        PersonKeeper.builder(arguments).inheritIO().redirectOutput(ProcessBuilder.Redirect.PIPE);
    boolean terminal = hide(builder, "-echo");
    Process keeper = builder.start();
    List<String> names = new ArrayList<>(keeper.inputReader(UTF_8).lines().toList());
    if (terminal) {
      stty("echo");
    }
    // The reason for a refusal is the last line. What was stored before it stays.
    int status = keeper.waitFor();
    String reason =
        status == 1 && !names.isEmpty()
            ? names.remove(names.size() - 1)
            : "the keeper has ended; try again";
    OwnerLog.record(
        Optional.empty(), names.stream().map(name -> "stored the " + kind + " " + name).toList());
    if (status != 0) {
      throw new Failure(reason);
    }
    return names;
  }

  /**
   * If a person types, this gives their terminal these settings until we exit, tells the keeper so,
   * and returns true.
   */
  static boolean hide(ProcessBuilder keeper, String settings)
      throws IOException, InterruptedException {
    if (!Prompts.isInteractive()) {
      return false;
    }
    keeper.command().add("--terminal");
    Runtime.getRuntime().addShutdownHook(new Thread(SecretPrompt::restore));
    stty(settings);
    return true;
  }

  /** Another hook ends our children once, and may catch the first try. */
  private static void restore() {
    if (Programs.output("sh", "-c", "stty echo icanon </dev/tty").isEmpty()) {
      Programs.output("sh", "-c", "stty echo icanon </dev/tty");
    }
  }

  private static void stty(String settings) throws IOException, InterruptedException {
    new ProcessBuilder(("stty " + settings).split(" ")).inheritIO().start().waitFor();
  }
}
