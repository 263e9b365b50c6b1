package securebrowser.cli.hook;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShellLineTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "agent-browser open x",
        "cd a && ./node_modules/.bin/agent-browser snapshot",
        "A=1 timeout 5 npx -y agent-browser@latest open",
        "bash -c 'playwright-cli open'",
        "echo \"$(agent-browser get url)\"",
        "agent\"-\"browser",
        "if true; then npx @playwright/cli open; fi",
        "ls\nsudo -u x agent-browser"
      })
  void runs(String line) {
    assertThat(ShellLine.browserIn(line)).isPresent();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "grep -r agent-browser .",
        "git commit -m 'drop; agent-browser'",
        "npm uninstall agent-browser",
        "cat docs/agent-browser",
        "ls # ; agent-browser",
        "command -v agent-browser",
        "secure-browser open x"
      })
  void onlyMentions(String line) {
    assertThat(ShellLine.browserIn(line)).isEmpty();
  }
}
