package securebrowser.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import securebrowser.common.Text;
import securebrowser.common.Threads;
import securebrowser.e2e.rig.Agent;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;
import securebrowser.e2e.rig.Part;
import securebrowser.e2e.rig.Run;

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
        "fetch('/me')",
        "new EventSource('/me'); fetch('/pause')"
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
    app.on(
        "/pause",
        visit -> {
          LockSupport.parkNanos(1_000_000_000L);
          visit.html("");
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

  @Test
  void rotationIsFlagged_thoughTheCheckHasADoubt() {
    machine.login(site).ok();
    home(
        visit -> {
          if (byHelper.equals(List.of(false))) {
            app.session = "S" + Text.randomHex(12);
            app.admit(visit).html(app.home + "<script>fetch('/broken')</script>");
          } else {
            visit.html(app.isSignedIn(visit) ? app.home : app.form);
          }
        });
    app.on("/broken", visit -> visit.exchange().close());
    try (Agent agent = machine.agent(profile)) {
      agent.call("secure_sites");
      assertThat(logInAgain()).contains(REUSED);
      assertThat(byHelper).startsWith(false, true);
      assertThat(machine.root("cat ~pwagent/.browser-profiles/" + profile + "/sessions.json").ok())
          .contains("ROTATES");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "secure-browser logout SITE",
        "echo '{\"read_only\": true}' >profiles.d/PROFILE.json"
      })
  void takingAwayReachesTheCheck_whileItsKeeperIsStuck(String command) throws Exception {
    machine.login(site).ok();
    app.on("/never", visit -> {});
    app.home =
        App.HOME + "<script>fetch('/never'); setInterval(() => fetch('/poll'), 100)</script>";
    String keeper = Machine.process(Part.KEEPER, profile);
    String login = "-f '^[^ ]*java .*KeeperMain login " + site + "'";
    try (Agent agent = machine.agent(profile)) {
      agent.call("secure_sites");
      Future<Run> checking = Threads.submit("login", () -> machine.login(site));
      Machine.eventually(
          "the page sends the cookie",
          () -> app.visitsTo("/poll").stream().anyMatch(app::isSignedIn));
      // The login is stopped too, so that no helper follows the check.
      machine.root("pkill -STOP " + keeper + " && pkill -STOP " + login).ok();
      try {
        String named = command.replace("SITE", site).replace("PROFILE", profile);
        machine.root("cd " + Machine.INSTALL + "; " + named).ok();
        assertThat(app.awaitSilence("/poll"))
            .as("requests, at ten a second")
            .isLessThanOrEqualTo(20);
      } finally {
        machine.root("pkill -KILL " + login + "; pkill -CONT " + keeper);
      }
      assertThat(checking.get().status()).isNotZero();
    }
  }

  @Test
  void onlyTheKeeperCanAskForACheck() {
    machine.login(site).ok();
    try (Agent agent = machine.agent(profile)) {
      agent.call("secure_sites");
      app.visits.clear();
      String gate = Machine.GATE + " --profile " + profile;
      machine.dev(gate + " --check=" + site).failed(2);
      machine.dev("CHECK=" + site + " " + gate).ok();
      assertThat(app.visits).isEmpty();
      assertThat(logInAgain()).contains(REUSED);
      assertThat(app.visits).isNotEmpty();
    }
  }

  /** The answer comes at every point between two looks of the check. */
  @Tag("long")
  @Test
  void lateAnswerThatSignsOutIsNeverMissed() {
    String script =
        "fetch('/me').then(reply => reply.json()).then(user => user || (document.body.innerHTML = `%s`))";
    home(
        visit ->
            visit.html(
                visit.header("Cookie").contains("sid=")
                    ? App.HOME + "<script>" + script.formatted(App.FORM) + "</script>"
                    : app.form));
    AtomicInteger round = new AtomicInteger();
    app.on(
        "/me",
        visit -> {
          LockSupport.parkNanos((200 + 5L * round.get()) * 1_000_000);
          visit.send(200, String.valueOf(app.isSignedIn(visit)).getBytes(UTF_8));
        });
    machine.login(site).ok();
    try (Agent agent = machine.agent(profile)) {
      agent.call("secure_sites");
      while (round.incrementAndGet() <= 12) {
        assertThat(logInAgain()).contains(REUSED);
        app.session = "S" + Text.randomHex(12);
        assertThat(logInAgain()).contains("signed in, session saved");
      }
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
