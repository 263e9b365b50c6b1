package securebrowser.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import securebrowser.e2e.rig.Machine;

/** The command verify finds a way that is open. InstallTest runs it where none is. */
class VerifyTest {
  @AutoClose private final Machine machine = Machine.installed();

  @Test
  void openedRouteFails_andTheOthersPass() {
    machine.root("setfacl -m u:pwbrowser:rx " + Machine.EXCHANGE).ok();
    String report = machine.root("SUDO_USER=dev secure-browser verify").failed(1);
    assertThat(report)
        .containsPattern("FAIL +the exchange.*open to pwbrowser")
        .containsPattern("pass +the saved logins, from the same users")
        .doesNotContain("skip");
    assertThat(report.lines().filter(line -> line.startsWith("FAIL")))
        .as(report)
        .allMatch(line -> line.contains("exchange"));
    assertThat(machine.root("grep browser_navigate ~pwagent/audit.log | tail -n 5").ok())
        .as("its agent is no process that the real caller could take over")
        .contains("\"caller\":\"demo-")
        .doesNotContain("\"caller\":\"dev");
  }
}
