package securebrowser.cli.connect;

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
    return TomlServers.parse(toml).has(KEY)
        ? toml
        : toml.replaceFirst("\\A(#:schema.*\\R)?", "$0" + KEY + " = 15000" + MARK + "\n");
  }

  static String without(String toml) {
    String edited = toml.replaceFirst("(?m)^" + KEY + " *=.*" + MARK + "\\R?", "");
    // Such a line inside a string or a table is not ours.
    return TomlServers.parse(edited).equals(TomlServers.parse(toml).without(KEY)) ? edited : toml;
  }
}
