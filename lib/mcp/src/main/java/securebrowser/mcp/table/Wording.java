package securebrowser.mcp.table;

/**
 * Whose words a message is put in. MCP names tools, and the shell the commands that do the same.
 */
public enum Wording {
  MCP,
  SHELL;

  /** How the gate says that a file gets into the exchange. A server with a project replaces it. */
  public static String stagingAdvice(String file) {
    return "stage " + file + " with: secure-browser put FILE";
  }

  String name(Tool tool) {
    return switch (tool) {
      case BROWSER_NAVIGATE -> either(tool, "secure-browser open");
      case BROWSER_WAIT_FOR -> either(tool, "secure-browser wait");
      case BROWSER_SNAPSHOT -> either(tool, "secure-browser snapshot");
      case BROWSER_FIND -> either(tool, "secure-browser find");
      case BROWSER_EVALUATE -> either(tool, "secure-browser eval");
      case BROWSER_HANDLE_DIALOG -> either(tool, "secure-browser dialog");
      case BROWSER_FILE_UPLOAD -> either(tool, "secure-browser upload FILE");
      case BROWSER_TABS -> either(tool, "secure-browser tab");
      case BROWSER_CONSOLE_MESSAGES -> either(tool, "secure-browser console");
      case BROWSER_NETWORK_REQUESTS -> either(tool, "secure-browser network requests");
      case SECURE_READ -> either(tool, "secure-browser get");
      case SECURE_SITES -> either(tool, "secure-browser sites");
      default -> tool.toString();
    };
  }

  /** For a name that may be no tool's. */
  String name(String tool) {
    return Tool.named(tool).map(this::name).orElse(tool);
  }

  String either(Object forMcp, String forShell) {
    return this == MCP ? forMcp.toString() : forShell;
  }
}
