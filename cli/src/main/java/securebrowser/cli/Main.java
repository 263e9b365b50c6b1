package securebrowser.cli;

import java.util.List;
import securebrowser.cli.hook.Hook;
import securebrowser.cli.remote.SshEntry;
import securebrowser.cli.shell.SessionServer;
import securebrowser.cli.shell.ShellClient;

/**
 * Sends the hook and the browser commands on their way without loading picocli, which is slow to
 * start.
 */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    List<String> words = List.of(arguments);
    int status;
    if (words.equals(List.of("hook"))) {
      status = Hook.run();
    } else if (words.size() == 2 && words.get(0).equals("session-server")) {
      status = SessionServer.run(words.get(1));
    } else if (words.size() == 2 && words.get(0).equals("ssh-entry")) {
      status = SshEntry.run(words.get(1), Commands::run);
    } else if (ShellClient.handles(words)) {
      status = ShellClient.run(words);
    } else {
      status = Commands.run(arguments);
    }
    System.exit(status);
  }
}
