package securebrowser.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;

/** A clock that jumps. The test moves the stored time the other way, which comes to the same. */
class ClockTest {
  private static final long DAY = 86_400_000;

  private final Machine machine = Machine.shared();
  private final String profile = machine.profile("{}");
  private final App app = new App();

  @AfterEach
  void stop() {
    app.close();
  }

  @ParameterizedTest
  @ValueSource(longs = {DAY, -DAY})
  @ResourceLock(Machine.BACK_OFF)
  void backOffDoesNotLastForTheJump_andGoesOnCounting(long jump) {
    String site = machine.site(profile, app, "");
    String file = "attempts/" + site + ".json";
    String password =
        "printf 'begin {}\\npassword {}\\n' | "
            + Machine.INSTALL
            + "/bin/person stand-in sign-in "
            + site
            + " | tail -1";
    machine.root(password + "; sed -i 's/\"count\":1/\"count\":5/' ~pwagent/" + file).ok();
    assertThat(machine.root(password).ok()).contains("backing off");
    jump(file, jump);
    assertThat(machine.root(password).ok()).startsWith("ok ");
    assertThat(machine.root(password).ok()).contains("backing off");
  }

  private void jump(String file, long millis) {
    String before = machine.root("cat ~pwagent/" + file).ok();
    String after =
        Pattern.compile("(?<=\"at\":)\\d+")
            .matcher(before)
            .replaceAll(time -> Long.toString(Long.parseLong(time.group()) - millis));
    assertThat(after).isNotEqualTo(before);
    machine.root("cat >~pwagent/" + file, after).ok();
  }
}
