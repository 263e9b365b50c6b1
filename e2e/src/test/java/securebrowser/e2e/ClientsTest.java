package securebrowser.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import securebrowser.e2e.rig.Machine;
import securebrowser.e2e.rig.NpmTools;
import securebrowser.e2e.rig.Run;
import securebrowser.trees.Trees;

/** Client set-up and the guard hook. */
class ClientsTest {
  private static final String HOOK = Machine.INSTALL + "/hooks/guard-playwright";

  private final Machine machine = Machine.shared();
  private final String home =
      "export HOME="
          + machine.dev("mktemp -d -p ~").ok()
          + " CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1; cd; ";

  @Test
  void realClaudeCodeConnects() {
    String claude = NpmTools.find("@anthropic-ai/claude-code-linux-*/claude");
    machine
        .dev(
            home
                + claude
                + " mcp add --scope user playwright -- /bin/true; secure-browser connect claude")
        .ok();
    assertThat(machine.dev(home + claude + " mcp list").ok())
        .containsPattern("playwright-secure: sudo -n -u pwagent .* Connected");
    assertThat(
            machine
                .dev(
                    home
                        + "cat .claude/settings.json .claude/CLAUDE.md .claude/skills/secure-browser/SKILL.md")
                .ok())
        .contains(HOOK, "secure_login")
        .doesNotContain("permissions");
    assertThat(machine.dev(home + "secure-browser status").out())
        .contains(
            "playwright-secure is registered", "'playwright' is an unprotected browser server");
    assertThat(
            machine
                .dev(home + "secure-browser connect claude --remove; " + claude + " mcp list")
                .ok())
        .contains("playwright:")
        .doesNotContain("playwright-secure:");
  }

  @Test
  void realCodexReadsTheRegistration() {
    String codex = NpmTools.find("@openai/codex-linux-*/vendor/*/bin/codex");
    String before =
        machine
            .dev(
                home
                    + "mkdir .codex; echo '# mine' >.codex/config.toml; "
                    + codex
                    + " mcp add other -- /bin/true >/dev/null; cat .codex/config.toml")
            .ok();
    machine
        .dev(
            home + "secure-browser connect codex; secure-browser connect codex --profile anonymous")
        .ok();
    assertThat(
            machine
                .dev(home + codex + " mcp get playwright-secure --json")
                .json()
                .get("transport")
                .get("args"))
        .map(JsonNode::asText)
        .endsWith(Machine.INSTALL + "/bin/mcp-server", "--profile", "anonymous");
    assertThat(
            machine
                .dev(
                    home
                        + "secure-browser connect codex --remove >/dev/null; cat .codex/config.toml")
                .ok())
        .isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource({
    "claude, .mcp.json, mcpServers",
    "cursor, .cursor/mcp.json, mcpServers",
    "gemini, .gemini/settings.json, mcpServers",
    "vscode, .vscode/mcp.json, servers"
  })
  void projectFilesAreMergedAndRestored(String client, String file, String key) {
    String mine =
        "{\n  // why\n  \"big\": 12345678901234567890,\n  \""
            + key
            + "\": {\n    \"other\": {\"command\": \"x\"}, // kept\n  }\n}";
    String project = home + "mkdir -p p; cd p; ";
    String connect = project + "secure-browser connect " + client + " --project";
    machine.dev(project + "mkdir -p $(dirname " + file + "); cat >" + file, mine).ok();
    assertThat(machine.dev(connect + " --dry-run; cat " + file).ok())
        .contains("would update")
        .endsWith(mine);
    assertThat(machine.dev(connect + "; cat " + file).ok())
        .contains("mcp-server", "// why", "// kept", "12345678901234567890");
    assertThat(machine.dev(connect).ok()).contains("Nothing to change");
    assertThat(machine.dev(connect + " --remove >/dev/null; find ~ -type f | xargs cat").ok())
        .isEqualTo(mine);
    assertThat(machine.dev(project + "echo '{' >" + file + "; " + connect).failed(1))
        .contains(file);
    assertThat(machine.dev(project + "find ~ -type f | xargs cat").ok()).isEqualTo("{");
  }

  @Test
  void managedHookNeedsRoot() {
    machine.dev("secure-browser connect claude --managed").failed(1);
    String file = "/etc/claude-code/managed-settings.d/secure-browser.json";
    assertThat(
            machine
                .root(
                    "secure-browser connect claude --managed; stat -c '%U %a' "
                        + file
                        + "; cat "
                        + file)
                .ok())
        .contains("root 644", HOOK);
    machine.root("secure-browser connect claude --managed --remove; test ! -e " + file).ok();
  }

  @Test
  void guardHook() {
    machine.root("secure-browser guard warn").ok();
    assertThat(hook("", "mcp__playwright__browser_click", "").ok()).isEmpty();
    assertThat(machine.dev("cat " + Machine.INSTALL + "/hooks/guard.log").ok())
        .contains("warn mcp__playwright__browser_click");

    machine.setting("hooks/mode", "\uFEFFEnforce \r\n");
    List<String> denied =
        List.of(
            "mcp__playwright__browser_click",
            "mcp__playwright-secure2__browser_click",
            "mcp__playwright-secure__x__browser_click",
            "mcp__plugin_p_playwright-secure__browser_click",
            "mcp__chrome-devtools__click",
            "mcp__claude-in-chrome__computer",
            "mcp__web__browser_navigate");
    List<String> passed =
        List.of(
            "mcp__playwright-secure__browser_click",
            "mcp__playwright_secure__browser_click",
            "mcp__github__create_issue",
            "Read");
    denied.forEach(
        tool ->
            assertThat(hook("", tool, "").ok())
                .as(tool)
                .contains("\"permissionDecision\":\"deny\"", "playwright-secure"));
    passed.forEach(tool -> assertThat(hook("", tool, "").ok()).as(tool).isEmpty());
    assertThat(hook("", "Bash", "cd x && npx agent-browser open y").ok()).contains("deny");
    assertThat(hook("", "Bash", "grep agent-browser README.md").ok()).isEmpty();
    assertThat(hook("SECURE_BROWSER_ROOT=/home/de", "Bash", "playwright-cli open").ok()).isEmpty();
    assertThat(
            hook(
                    "SECURE_BROWSER_ROOT=/srv CLAUDE_PROJECT_DIR=/srv/x",
                    "Bash",
                    "playwright-cli open")
                .ok())
        .contains("deny");

    String broken = "ulimit -v 200000;";
    assertThat(hook(broken, denied.get(0), "").failed(2)).contains("blocked");
    assertThat(hook(broken, "Bash", "ls").ok()).as("an unrelated call needs no JVM").isEmpty();
    machine.dev(HOOK, "not json").failed(2);
    machine.root("secure-browser guard off").ok();
    assertThat(hook("", denied.get(0), "").ok()).isEmpty();
    hook(broken, denied.get(0), "").ok();
  }

  private Run hook(String prefix, String tool, String command) {
    return machine.dev(
        prefix + " " + HOOK,
        Trees.object()
            .put("cwd", "/home/dev")
            .put("tool_name", tool)
            .set("tool_input", Trees.object().put("command", command))
            .toString());
  }
}
