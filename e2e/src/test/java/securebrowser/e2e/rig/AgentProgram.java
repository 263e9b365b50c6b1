package securebrowser.e2e.rig;

import java.util.Locale;
import securebrowser.e2e.rig.ScriptedModel.Call;

/** The real agent programs, each set to talk to a {@link ScriptedModel} and to nothing else. */
public enum AgentProgram {
  CLAUDE,
  CODEX,
  GEMINI;

  /** Its name for {@code connect}. */
  public String client() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** A shell line that writes the settings of a user who has never heard of us. */
  public String settings(ScriptedModel model) {
    return switch (this) {
      case CLAUDE -> "true";
      case CODEX ->
          """
          mkdir -p ~/.codex; cat >~/.codex/config.toml <<'END'
          model = "scripted"
          model_provider = "scripted"
          check_for_update_on_startup = false
          analytics.enabled = false
          feedback.enabled = false
          features = { apps = false, plugins = false, remote_plugin = false, daemon_auto_start = false }
          [model_providers.scripted]
          name = "scripted"
          base_url = "%s/v1"
          END
          """
              .formatted(model.url());
      case GEMINI ->
          """
          mkdir -p ~/.gemini; cat >~/.gemini/settings.json <<'END'
          {"general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
           "privacy": {"usageStatisticsEnabled": false}, "telemetry": {"enabled": false},
           "tools": {"useRipgrep": false}, "security": {"auth": {"selectedType": "gemini-api-key"}}}
          END
          """;
    };
  }

  /** A shell line that runs one turn, with our tools and the shell approved beforehand. */
  public String turn(ScriptedModel model) {
    return model.confinement()
        + switch (this) {
          case CLAUDE ->
              "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1 DISABLE_AUTOUPDATER=1 ANTHROPIC_API_KEY=none"
                  + " ANTHROPIC_BASE_URL=%s %s -p Go --permission-mode default --allowedTools Bash mcp__playwright-secure mcp__web"
                      .formatted(
                          model.url(), NpmTools.find("@anthropic-ai/claude-code-linux-*/claude"));
          // A person would trust the hook in /hooks.
          case CODEX ->
              NpmTools.find("@openai/codex-linux-*/vendor/*/bin/codex")
                  + " exec --skip-git-repo-check --sandbox workspace-write --dangerously-bypass-hook-trust"
                  + " -c 'mcp_servers.playwright-secure.default_tools_approval_mode=\"approve\"' Go";
          case GEMINI ->
              "GEMINI_CLI_TRUST_WORKSPACE=true GEMINI_CLI_NO_RELAUNCH=true GEMINI_API_KEY=none"
                  + " GOOGLE_GEMINI_BASE_URL=%s %s/driver/node %s --model scripted --approval-mode yolo -p Go"
                      .formatted(
                          model.url(),
                          Machine.INSTALL,
                          NpmTools.find("@google/gemini-cli/bundle/gemini.js"));
        };
  }

  public Call shell(String line) {
    return switch (this) {
      case CLAUDE -> new Call("Bash", "{'command': '" + line + "'}");
      case CODEX -> new Call("exec_command", "{'cmd': '" + line + "'}");
      case GEMINI -> new Call("run_shell_command", "{'command': '" + line + "'}");
    };
  }

  /** A call of an MCP tool; {@code members} are its arguments, without the braces. */
  public Call mcp(String server, String tool, String members) {
    return switch (this) {
      case CLAUDE -> new Call("mcp__" + server + "__" + tool, "{" + members + "}");
      case CODEX -> new Call("mcp__" + server.replace('-', '_') + "." + tool, "{" + members + "}");
      case GEMINI ->
          new Call("mcp_" + server + "_" + tool, "{'wait_for_previous': true, " + members + "}");
    };
  }

  /** A shell line that registers another MCP server, named web. */
  public String addServer(String script) {
    String node = Machine.INSTALL + "/driver/node";
    return switch (this) {
      case CLAUDE ->
          "echo '{\"mcpServers\": {\"web\": {\"command\": \"%s\", \"args\": [\"%s\"]}}}' >~/.claude.json"
              .formatted(node, script);
      case CODEX ->
          "printf '[mcp_servers.web]\\ncommand = \"%s\"\\nargs = [\"%s\"]\\ndefault_tools_approval_mode = \"approve\"\\n' >>~/.codex/config.toml"
              .formatted(node, script);
      case GEMINI ->
          "sed -i '1s|{|{\"mcpServers\": {\"web\": {\"command\": \"%s\", \"args\": [\"%s\"]}},|' ~/.gemini/settings.json"
              .formatted(node, script);
    };
  }
}
