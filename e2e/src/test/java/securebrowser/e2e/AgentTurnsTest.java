package securebrowser.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import securebrowser.common.Text;
import securebrowser.e2e.rig.AgentProgram;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;
import securebrowser.e2e.rig.ScriptedModel;
import securebrowser.e2e.rig.ScriptedModel.Call;

/** Whole turns of the real Claude Code, Codex and Gemini, as {@code connect} has set them up. */
@ResourceLock(GuardTest.MODE)
class AgentTurnsTest {
  private static final String OURS = "playwright-secure";
  private static final String DENIED = "is an unprotected browser";

  private final Machine machine = Machine.shared();
  private final ScriptedModel model = new ScriptedModel();
  private final App app = new App();
  private final String home = machine.dev("mktemp -d -p ~").ok();
  private final String project = "export HOME=" + home + "; mkdir -p ~/p; cd ~/p\n";

  @AfterEach
  void stop() throws IOException {
    model.close();
    app.close();
  }

  @ParameterizedTest
  @EnumSource
  void aTurnGetsASignedInPage_andIsDeniedOtherBrowsers(AgentProgram program) {
    machine.setting("hooks/mode", "enforce\n");
    machine.dev(project + "cat >~/other.js", Machine.resource("other-server.js")).ok();
    machine
        .dev(project + program.settings(model) + "\n" + program.addServer(home + "/other.js"))
        .ok();
    connect(program, "--profile " + machine.signedIn(app, "{}", ""));
    String url = "'url': '" + app.origin() + "'";
    List<String> results =
        turn(
            program,
            program.mcp(OURS, "browser_navigate", url),
            program.mcp("web", "browser_navigate", url),
            program.mcp("web", "weather", url),
            program.shell("touch denied; agent-browser open x"),
            program.shell("touch allowed"));
    assertThat(results.get(0)).contains("Welcome").doesNotContain(app.session);
    assertThat(results.get(1)).contains(DENIED).doesNotContain("the other server ran");
    assertThat(results.get(2)).contains("the other server ran");
    assertThat(results.get(3)).contains("agent-browser " + DENIED);
    assertThat(machine.dev(project + "ls").ok()).as(results.get(4)).isEqualTo("allowed");
    assertThat(model.prompt())
        .as("the instructions and the skill reach the model")
        .contains("for all browsing")
        .containsAnyOf("Use for any browser task", "secure-browser/SKILL.md");
  }

  @Tag("long")
  @ParameterizedTest
  @EnumSource
  void aMissingGuardBlocksNothing_andABrokenOneBlocks(AgentProgram program) {
    machine.dev(project + program.settings(model)).ok();
    connect(program, "");
    repoint("hooks/guard-playwright");
    turn(program, program.shell("touch missing"));
    script("hooks/guard-playwright", "exit 1");
    assertThat(turn(program, program.shell("touch broken")).get(0)).contains("guard failed");
    assertThat(machine.dev(project + "ls").ok()).isEqualTo("missing");
  }

  @Tag("long")
  @ParameterizedTest
  @EnumSource
  void aServerOnAnotherHostIsGivenTheSshAgent(AgentProgram program) {
    machine.dev(project + program.settings(model)).ok();
    connect(program, "--host far.invalid");
    repoint("bin/secure-browser");
    script("bin/secure-browser", "echo \"$* $SSH_AUTH_SOCK\" >" + home + "/started");
    machine.dev(project + "export SSH_AUTH_SOCK=~/agent; " + program.turn(model)).ok();
    assertThat(machine.dev(project + "cat ~/started").ok())
        .isEqualTo("mcp --host far.invalid " + home + "/agent");
  }

  @Test
  void claudeCodeStillReadsAProjectsAgentsFile() {
    String canary = Text.randomHex(8);
    machine.dev(project + "echo " + canary + " >AGENTS.md").ok();
    connect(AgentProgram.CLAUDE, "--project --profile anonymous");
    turn(AgentProgram.CLAUDE);
    assertThat(model.prompt()).contains(canary, "for all browsing");
    connect(AgentProgram.CLAUDE, "--profile anonymous");
    turn(AgentProgram.CLAUDE);
    assertThat(model.prompt()).as("the user's own CLAUDE.md hides nothing").contains(canary);
    machine.dev(project + "echo mine >CLAUDE.md").ok();
    turn(AgentProgram.CLAUDE);
    assertThat(model.prompt()).as("a project's does").doesNotContain(canary);
  }

  @Tag("long")
  @Test
  void codexWaitsForAProjectsSlowServer() {
    machine.dev(project + AgentProgram.CODEX.settings(model)).ok();
    machine
        .dev(
            project
                + "printf '[projects.\"%s\"]\\ntrust_level = \"trusted\"\\n' $PWD >>~/.codex/config.toml")
        .ok();
    connect(AgentProgram.CODEX, "--project --profile anonymous");
    repoint("bin/secure-browser");
    script("bin/secure-browser", "sleep 2; exec secure-browser \"$@\"");
    turn(AgentProgram.CODEX);
    assertThat(model.prompt()).contains("mcp__playwright_secure");
  }

  private void connect(AgentProgram program, String options) {
    machine.dev(project + "secure-browser connect " + program.client() + " " + options).ok();
  }

  // Other tests need the installed files, so the registration is pointed at the home directory.
  private void repoint(String file) {
    machine
        .dev(
            project
                + "f=%1$s/%3$s; sed -i \"s|$f|%2$s/%3$s|g\" $(grep -rl $f ~)"
                    .formatted(Machine.INSTALL, home, file))
        .ok();
  }

  private void script(String file, String line) {
    machine
        .dev(
            project + "f=~/" + file + "; mkdir -p ${f%/*}; cat >$f; chmod +x $f",
            "#!/bin/sh\n" + line + "\n")
        .ok();
  }

  private List<String> turn(AgentProgram program, Call... calls) {
    model.willCall(List.of(calls));
    assertThat(machine.dev(project + program.turn(model)).ok()).contains(ScriptedModel.LAST_WORDS);
    assertThat(model.strayRequests).isEmpty();
    assertThat(model.results()).hasSameSizeAs(calls);
    return model.results();
  }
}
