package securebrowser.console;

import java.util.Map;
import java.util.regex.Pattern;

/** The gate's own sentences name MCP tools. In a shell, they name the commands that do the same. */
public final class ShellWords {
  private static final Pattern TOOL =
      Pattern.compile(
          "Call secure_login with that site|browser_tabs selects it by the index|secure_act with wait_download|\\b(browser|secure)_[a-z_]+\\b");
  private static final Map<String, String> COMMANDS =
      Map.ofEntries(
          Map.entry("Call secure_login with that site", "Run secure-browser login SITE"),
          Map.entry("browser_tabs selects it by the index", "select it with: secure-browser tab"),
          Map.entry("secure_act with wait_download", "secure-browser download"),
          Map.entry("browser_navigate", "secure-browser open"),
          Map.entry("browser_wait_for", "secure-browser wait"),
          Map.entry("browser_snapshot", "secure-browser snapshot"),
          Map.entry("browser_find", "secure-browser find"),
          Map.entry("browser_evaluate", "secure-browser eval"),
          Map.entry("browser_tabs", "secure-browser tab"),
          Map.entry("browser_console_messages", "secure-browser console"),
          Map.entry("browser_network_requests", "secure-browser network requests"),
          Map.entry("secure_read", "secure-browser get"),
          Map.entry("secure_sites", "secure-browser sites"));

  private ShellWords() {}

  public static String of(String words) {
    return TOOL.matcher(words)
        .replaceAll(tool -> COMMANDS.getOrDefault(tool.group(), tool.group()));
  }
}
