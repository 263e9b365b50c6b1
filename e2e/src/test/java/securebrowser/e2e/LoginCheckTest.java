package securebrowser.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import securebrowser.common.Text;
import securebrowser.e2e.rig.Agent;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;

/**
 * A running gate confirms a saved login in its own browser, and leaves every doubt to the helper.
 */
class LoginCheckTest {
  private static final String REUSED = "existing session reused";
  private static Machine machine;

  @AutoClose private final App app = new App();
  private final String profile = machine.profile("{}");
  private final String site = machine.site(profile, app, "");
  // For each load of the home page, whether the helper was running.
  private final List<Boolean> byHelper = new CopyOnWriteArrayList<>();

  @BeforeAll
  static void start() {
    machine = Machine.installed();
  }

  @AfterAll
  static void stop() {
    if (machine != null) {
      machine.close();
    }
  }

  @Test
  void validLoginNeedsNoHelper_andAnExpiredOneIsRenewed() {
    home(visit -> visit.html(app.isSignedIn(visit) ? app.home : app.form));
    machine.login(site).ok();
    assertThat(logInAgain()).contains(REUSED);
    assertThat(byHelper).as("with no gate").containsExactly(true);
    try (Agent agent = machine.agent(profile)) {
      agent.open(app.page("/other", "<title>Other</title>"));
      assertThat(logInAgain()).contains(REUSED);
      assertThat(byHelper).containsExactly(false);
      assertThat(agent.call("secure_login", "site", site)).contains(REUSED);
      assertThat(byHelper).containsExactly(false, false);
      assertThat(agent.call("browser_tabs", "action", "list"))
          .contains("Other")
          .doesNotContain("Home");

      app.session = "S" + Text.randomHex(12);
      assertThat(logInAgain()).contains("signed in, session saved");
      machine.dev("secure-browser logout " + site).ok();
      assertThat(logInAgain()).contains("signed in, session saved");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "setTimeout(() => fetch('/me').then(leaveUnlessOk), 1500)",
        "fetch('/me?slow=1').then(leaveUnlessOk)",
        "fetch('/me')"
      })
  void pageThatOnlyLooksSignedInIsNoProof(String script) {
    String leave = "const leaveUnlessOk = reply => reply.ok || location.assign('/?out=1');";
    home(
        visit ->
            visit.html(
                visit.header("Cookie").contains("sid=") && visit.field("out").isEmpty()
                    ? App.HOME + "<script>" + leave + script + "</script>"
                    : app.form));
    app.on(
        "/me",
        visit -> {
          LockSupport.parkNanos(visit.field("slow").isEmpty() ? 0 : 1_500_000_000L);
          visit.send(app.isSignedIn(visit) ? 200 : 401, "{}".getBytes(UTF_8));
        });
    machine.login(site).ok();
    try (Agent agent = machine.agent(profile)) {
      agent.call("secure_sites");
      assertThat(logInAgain()).contains(REUSED);
      assertThat(byHelper).containsExactly(false);
      app.session = "S" + Text.randomHex(12);
      assertThat(logInAgain()).contains("signed in, session saved");
    }
  }

  @Test
  void tokenThatTheCheckSpendsIsSaved_andTheHelperHasTheNextOne() {
    machine.login(site).ok();
    home(
        visit -> {
          if (app.isSignedIn(visit)) {
            app.session = "S" + Text.randomHex(12);
            app.admit(visit).html(app.home);
          } else {
            visit.html(app.form);
          }
        });
    try (Agent agent = machine.agent(profile)) {
      agent.call("secure_sites");
      assertThat(logInAgain()).contains(REUSED);
      assertThat(byHelper).containsExactly(false);
      assertThat(logInAgain()).contains(REUSED);
      assertThat(byHelper).containsExactly(true);
    }
  }

  private void home(Consumer<App.Visit> page) {
    app.on(
        "/",
        visit -> {
          byHelper.add(machine.root("pgrep -u pwlogin -x java").status() == 0);
          page.accept(visit);
        });
  }

  private String logInAgain() {
    byHelper.clear();
    return machine.login(site).ok();
  }
}
