package securebrowser.cli.shell;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import securebrowser.cli.action.Recording;
import securebrowser.cli.shell.SessionMessages.Command;
import securebrowser.cli.shell.SessionMessages.Printed;
import securebrowser.common.Failure;
import securebrowser.common.UserText;
import securebrowser.console.ErrorOutput;
import securebrowser.console.Host;
import securebrowser.mcp.table.Verb;

/**
 * The short-lived end of a browser command: it hands its words to the session's process and prints
 * the answer.
 */
public final class ShellClient {

  private ShellClient() {}

  public static boolean handles(List<String> line) {
    int first = 0;
    while (first < line.size() && line.get(first).startsWith("--")) {
      first += takesValue(line.get(first)) ? 2 : 1;
    }
    return first < line.size()
        && Verb.named(line.get(first)).isPresent()
        && !new CommandWords(line, "").flag("--help", "-h");
  }

  public static int run(List<String> line) {
    CommandWords words =
        new CommandWords(
            line, "secure-browser COMMAND [--json] [--quiet] [--session NAME] [--profile NAME]");
    boolean json = words.flag("--json");
    try {
      Optional<String> profile = words.option("--profile");
      String session =
          words
              .option("--session")
              .orElse(Host.variable("SECURE_BROWSER_SESSION").orElse(profile.orElse("default")));
      boolean fromInput = words.flag("--stdin");
      List<String> command = new ArrayList<>(words.remaining());
      if (fromInput) {
        command.addAll(List.of("--", UserText.decode(Host.read("-"))));
      }
      if (command.size() == 3 && command.subList(0, 2).equals(List.of("network", "show"))) {
        Recording.show(command.get(2), json);
        return 0;
      }
      Command request = new Command(command, json, profile, System.getProperty("user.dir"));
      Printed answer = Printed.of(SessionLine.ask(session, request.tree(), command));
      System.err.print(answer.err());
      System.out.print(answer.out());
      return answer.status();
    } catch (IOException | Failure e) {
      return ErrorOutput.fail(e, json);
    }
  }

  private static boolean takesValue(String option) {
    return List.of("--session", "--profile").contains(option)
        || BrowserWords.OPTIONS.contains(option);
  }
}
