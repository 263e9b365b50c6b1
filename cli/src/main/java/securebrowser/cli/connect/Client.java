package securebrowser.cli.connect;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import securebrowser.cli.system.Host;
import securebrowser.common.Arguments;
import securebrowser.common.Text;

/**
 * Where an agent client keeps its settings.
 *
 * @param serversKey the key, or TOML table, that holds the MCP servers
 */
record Client(
    String name,
    Path servers,
    String serversKey,
    Optional<Path> hooks,
    Optional<Path> skills,
    Optional<Path> instructions) {
  static final String SERVER = "playwright-secure";
  static final List<String> NAMES = List.of("claude", "codex", "cursor", "gemini", "vscode");

  static Client of(String name, Optional<Path> project) {
    Path base = project.orElse(Host.home());
    Function<String, Optional<Path>> moved =
        variable -> project.isPresent() ? Optional.empty() : Host.variable(variable).map(Path::of);
    return switch (name) {
      case "claude" -> {
        Path own = moved.apply("CLAUDE_CONFIG_DIR").orElse(base.resolve(".claude"));
        yield new Client(
            name,
            project.isPresent()
                ? base.resolve(".mcp.json")
                : moved.apply("CLAUDE_CONFIG_DIR").orElse(base).resolve(".claude.json"),
            "mcpServers",
            Optional.of(own.resolve("settings.json")),
            Optional.of(own.resolve("skills")),
            Optional.of(project.orElse(own).resolve("CLAUDE.md")));
      }
      case "codex" -> {
        Path own = moved.apply("CODEX_HOME").orElse(base.resolve(".codex"));
        yield new Client(
            name,
            own.resolve("config.toml"),
            "mcp_servers",
            Optional.of(own.resolve("hooks.json")),
            Optional.of(own.resolve("skills")),
            Optional.of(project.orElse(own).resolve("AGENTS.md")));
      }
      case "cursor" ->
          new Client(
              name,
              base.resolve(".cursor/mcp.json"),
              "mcpServers",
              Optional.empty(),
              Optional.empty(),
              project.map(root -> root.resolve("AGENTS.md")));
      case "gemini" ->
          new Client(
              name,
              base.resolve(".gemini/settings.json"),
              "mcpServers",
              Optional.empty(),
              Optional.empty(),
              Optional.of(project.orElse(base.resolve(".gemini")).resolve("GEMINI.md")));
      case "vscode" ->
          new Client(
              name,
              project.isPresent()
                  ? base.resolve(".vscode/mcp.json")
                  : moved
                      .apply("XDG_CONFIG_HOME")
                      .orElse(base.resolve(".config"))
                      .resolve("Code/User/mcp.json"),
              "servers",
              Optional.empty(),
              Optional.empty(),
              project.map(root -> root.resolve(".github/copilot-instructions.md")));
      default ->
          throw new Arguments.Wrong(
              "unknown client " + Text.quote(name) + "; choose one of " + NAMES);
    };
  }

  boolean usesToml() {
    return servers.toString().endsWith(".toml");
  }
}
