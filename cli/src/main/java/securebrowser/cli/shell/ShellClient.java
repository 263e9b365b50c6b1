package securebrowser.cli.shell;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import securebrowser.cli.action.Recording;
import securebrowser.cli.shell.SessionMessages.Command;
import securebrowser.cli.shell.SessionMessages.Printed;
import securebrowser.common.Failure;
import securebrowser.common.Records;
import securebrowser.common.UserText;
import securebrowser.console.ErrorOutput;
import securebrowser.console.Host;
import securebrowser.mcp.table.Verb;

/**
 * A browser command that no resident took from the launcher. It hands its words to the session's
 * socket, and prints the answer.
 */
public final class ShellClient {

  private ShellClient() {}

  public static boolean handles(List<String> line) {
    List<String> command = fromCommand(line);
    return !command.isEmpty()
        && Verb.named(command.get(0)).isPresent()
        && !new CommandWords(line, "").flag("--help", "-h");
  }

  /** The line without the options that come before its command. */
  public static List<String> fromCommand(List<String> line) {
    int first = 0;
    while (first < line.size() && line.get(first).startsWith("--")) {
      first += takesValue(line.get(first)) ? 2 : 1;
    }
    return line.subList(Math.min(first, line.size()), line.size());
  }

  public static int run(List<String> line) {
    boolean json = new CommandWords(line, "").flag("--json");
    try {
      ShellCommand command = ShellCommand.parse(line, Host.variable(ShellCommand.SESSION));
      if (command.readsInput()) {
        command = command.withInput(UserText.decode(Host.read("-")));
      }
      if (command.recording().isPresent()) {
        Recording.show(command.recording().get(), json);
        return 0;
      }
      if (command.closesAll()) {
        SessionCommand.closeAll(json);
        return 0;
      }
      Command request = command.in(Path.of("").toAbsolutePath());
      Printed answer =
          Records.read(SessionLine.ask(command.session(), request, command.words()), Printed.class);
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
