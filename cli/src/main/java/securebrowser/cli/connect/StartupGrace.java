package securebrowser.cli.connect;

import java.util.regex.Pattern;

/**
 * Has Codex wait for its MCP servers. By default it starts a turn after one second, without the
 * tools of any that is still starting. Marking ours as required would also make it wait, but then
 * Codex would not run at all once we are uninstalled.
 */
final class StartupGrace {
  private static final String KEY = "mcp_optional_startup_grace_ms";
  private static final String MARK = " # set by secure-browser connect";

  private StartupGrace() {}

  /** A value that the user has set stays. Ours goes first, where no table can have begun. */
  static String with(String toml) {
    return Pattern.compile("(?m)^\\s*[\"']?" + KEY + "[\"']?\\s*=").matcher(toml).find()
        ? toml
        : toml.replaceFirst("\\A(#:schema.*\\R)?", "$0" + KEY + " = 15000" + MARK + "\n");
  }

  static String without(String toml) {
    return toml.replaceFirst("(?m)^" + KEY + " *=.*" + MARK + "\\R?", "");
  }
}
