package securebrowser.admin;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import securebrowser.console.Host;

/** The install's own set-up scripts. */
public final class SetupScripts {
  private SetupScripts() {}

  /** Runs one on this terminal, and returns its status. */
  public static int run(String name, String... arguments) throws IOException, InterruptedException {
    Host.requireRoot();
    List<String> command =
        new ArrayList<>(List.of(Host.layout().install().resolve("setup/" + name).toString()));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command).inheritIO().start().waitFor();
  }
}
