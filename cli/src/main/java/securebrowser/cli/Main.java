package securebrowser.cli;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import securebrowser.cli.client.PlainLogin;
import securebrowser.cli.hook.Hook;
import securebrowser.cli.remote.SshEntry;
import securebrowser.cli.shell.Resident;
import securebrowser.cli.shell.ShellClient;

/** Sends the frequent commands on their way without loading picocli, which is slow to start. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    List<String> words = List.of(arguments);
    int status;
    if (words.equals(List.of("hook"))) {
      status = Hook.run();
    } else if (words.equals(List.of("session-server"))) {
      status = Resident.run();
    } else if (words.size() == 2 && words.get(0).equals("ssh-entry")) {
      status = SshEntry.run(words.get(1), Commands::run);
    } else if (ShellClient.handles(words)) {
      status = ShellClient.run(words);
    } else {
      status =
          PlainLogin.in(words)
              .map(login -> login.run(new CompletableFuture<>()).print())
              .orElseGet(() -> Commands.run(arguments));
    }
    System.exit(status);
  }
}
