package securebrowser.cli.admin;

import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import securebrowser.cli.system.Host;
import securebrowser.cli.system.Programs;
import securebrowser.cli.system.Prompts;
import securebrowser.common.Subprocess;

/** The 1Password token. */
@Command(name = "token", description = "With sudo: manage the 1Password service-account token.")
public final class TokenCommand {
  @Command(
      description =
          "Store or rotate the token, from a hidden prompt or standard input. Installs op if it is missing.")
  int set(@Option(names = "--optional", hidden = true) boolean optional)
      throws IOException, InterruptedException {
    Host.requireRoot();
    if (Prompts.isInteractive()) {
      System.err.println(
          "Create a 1Password service account with read-only access to one dedicated vault.");
    }
    byte[] token = Prompts.secret(optional ? "Its token (Enter to skip)" : "Its token");
    if (optional && token.length == 0) {
      return 0;
    }
    Programs.person(token, "token-set");
    System.out.println("The 1Password token is stored.");
    if (Subprocess.find("op").isEmpty() && Programs.script("op.sh") != 0) {
      System.err.println("The 1Password CLI (op) is still missing; install version 2.30 or later.");
    }
    return 0;
  }
}
