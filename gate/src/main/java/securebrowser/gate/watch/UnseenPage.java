package securebrowser.gate.watch;

import com.fasterxml.jackson.databind.JsonNode;
import securebrowser.gate.policy.ToolError;
import securebrowser.mcp.table.Tool;

/** Keeps the agent from acting on a page that a person has used, until it has been shown that. */
final class UnseenPage {
  private volatile boolean unseen;

  void noteInput() {
    unseen = true;
  }

  boolean isUnseen() {
    return unseen;
  }

  void requireSeenBefore(Tool tool, JsonNode arguments) {
    if (unseen && actsOnThePage(tool, arguments)) {
      throw new ToolError(
          ToolError.Code.TAKEN_OVER,
          "a person has used this browser and handed it back, so the page may be another; nothing was done. Take a new snapshot of the whole page");
    }
  }

  /**
   * For a call whose reply reaches the agent. A reply is {@code revealing} if it has the page's
   * changes, or the dialog that hides the page.
   */
  void noteReply(Tool tool, JsonNode arguments, boolean succeeded, boolean revealing) {
    if (revealing || (succeeded && showsOrReplacesThePage(tool, arguments))) {
      unseen = false;
    }
  }

  private static boolean actsOnThePage(Tool tool, JsonNode arguments) {
    String action = arguments.path("action").asText();
    return switch (tool) {
      case BROWSER_NAVIGATE, BROWSER_WAIT_FOR, SECURE_REQUEST -> false;
      case BROWSER_TABS -> action.equals("close");
      case SECURE_ACT -> !action.startsWith("wait_");
      default -> tool.mode == Tool.Mode.ACTS;
    };
  }

  private static boolean showsOrReplacesThePage(Tool tool, JsonNode arguments) {
    return switch (tool) {
      case BROWSER_SNAPSHOT, BROWSER_TAKE_SCREENSHOT ->
          arguments.path("target").asText().isEmpty()
              && arguments.path("depth").asDouble() < 1
              && !arguments.has("filename");
      // With a fragment, the document may stay, with all that was typed into it.
      case BROWSER_NAVIGATE -> !arguments.path("url").asText().contains("#");
      default -> false;
    };
  }
}
