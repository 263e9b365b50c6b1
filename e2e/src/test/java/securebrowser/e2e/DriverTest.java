package securebrowser.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import securebrowser.e2e.rig.Machine;

/** Runs the scripts in driver/test with the pinned Node, the installed driver and its Chromium. */
class DriverTest {
  private final Machine machine = Machine.shared();

  @Test
  void playwrightStillHasEveryInternalThatWeUse_andOnlyOneScriptUsesThem() {
    passes("internals.js");
  }

  @Test
  void reportsAuthorizationFromEveryKindOfSender_despiteAFlood() {
    passes("protocol.js");
  }

  // A failure shows the script's output, which names each check that failed.
  private void passes(String script) {
    String command =
        """
        cd $(mktemp -d); export HOME=$PWD PLAYWRIGHT_BROWSERS_PATH=$PWD; . %1$s/install.env
        %1$s/driver/node --test-reporter=tap %2$s/driver/test/%3$s %1$s "$BROWSER"
        """
            .formatted(Machine.INSTALL, Machine.PROJECT, script);
    assertThat(machine.root(command).ok()).containsPattern("# pass [1-9]").contains("# fail 0");
  }
}
