package securebrowser.cli.shell;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import securebrowser.cli.action.Tab;
import securebrowser.console.ErrorOutput;
import securebrowser.mcp.ToolResult;

/**
 * What passes over a socket: one request and its answer, each a line of JSON. A session outlasts an
 * upgrade, so the process that answers may be older than the one that asks.
 */
final class SessionMessages {
  private SessionMessages() {}

  /** Asks for a browser command to be run. The answer is {@link Printed}. */
  record Command(List<String> words, boolean json, Optional<String> profile, String directory) {
    /** One of this batch's commands, with the options that were given to the batch. */
    Command inBatch(List<String> own) {
      CommandWords outer = new CommandWords(words, "");
      List<String> all = new ArrayList<>(outer.flag("--quiet") ? List.of("--quiet") : List.of());
      BrowserWords.OPTIONS.forEach(
          name -> outer.option(name).ifPresent(value -> all.add(name + "=" + value)));
      all.addAll(own);
      return new Command(all, json, profile, directory);
    }
  }

  /** Asks the resident to listen on a session's socket. */
  record Open(String session) {}

  record Opened(Optional<String> problem) {}

  /** What a command prints, and its exit status. */
  record Printed(int status, String out, String err) {
    static Printed failure(Throwable problem, boolean json) {
      String line = ErrorOutput.failure(problem, json) + "\n";
      return new Printed(ErrorOutput.statusOf(problem), json ? line : "", json ? "" : line);
    }
  }

  /** A flow's call to the session's gate. The answer is {@link Called}, or a printed failure. */
  record Call(String tool, ObjectNode arguments, Optional<String> profile) {}

  record Called(ToolResult result) {}

  /** Asks for a {@link Description}. With false it has no tabs, and the gate is not asked. */
  record Describe(boolean describe) {}

  /**
   * The profile is empty until the first command, and a busy session lists no tabs. Only a
   * signed-out browser is named.
   */
  record Description(String profile, long pid, List<Tab> tabs, Optional<String> browser) {}
}
