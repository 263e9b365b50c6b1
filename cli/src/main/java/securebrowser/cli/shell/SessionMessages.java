package securebrowser.cli.shell;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import securebrowser.cli.action.Tab;
import securebrowser.config.json.Trees;
import securebrowser.console.ErrorOutput;
import securebrowser.mcp.ToolResult;

/**
 * What passes over a session's socket: one request and its answer, each a line of JSON. The
 * short-lived client cannot afford to load {@link Records}, so its two messages convert themselves.
 */
final class SessionMessages {
  private SessionMessages() {}

  /** Asks for a browser command to be run. The answer is {@link Printed}. */
  record Command(List<String> words, boolean json, Optional<String> profile, String directory) {
    ObjectNode tree() {
      return Trees.object()
          .<ObjectNode>set("words", Trees.strings(words))
          .put("json", json)
          .put("profile", profile.orElse(null))
          .put("directory", directory)
          .removeNulls();
    }
  }

  /** What a command prints, and its exit status. */
  record Printed(int status, String out, String err) {
    static Printed of(JsonNode tree) {
      return new Printed(
          tree.path("status").asInt(1), tree.path("out").asText(), tree.path("err").asText());
    }

    static Printed failure(Throwable problem, boolean json) {
      String line = ErrorOutput.failure(problem, json) + "\n";
      return new Printed(ErrorOutput.statusOf(problem), json ? line : "", json ? "" : line);
    }
  }

  /** A flow's call to the session's gate. The answer is {@link Called}, or a printed failure. */
  record Call(String tool, ObjectNode arguments, Optional<String> profile) {}

  record Called(ToolResult result) {}

  /** Asks for a {@link Description}. With false it is only a ping, and the gate is not asked. */
  record Describe(boolean describe) {}

  /**
   * The profile is empty until the first command, and a busy session lists no tabs. Only a
   * signed-out browser is named.
   */
  record Description(String profile, long pid, List<Tab> tabs, Optional<String> browser) {}
}
