package securebrowser.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;
import securebrowser.common.Text;
import securebrowser.e2e.rig.Agent;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;

/** A login that has expired renews itself, and only then. */
class RenewalTest {
  private static final String HINT = "looks like the sign-in page";

  private final Machine machine = Machine.shared();
  private final String profile = machine.profile("{}");
  private final App app = new App();

  @BeforeEach
  void protect() {
    app.page("/login", App.FORM);
    guarded("/", App.HOME);
    guarded(
        "/orders",
        "<h1>Orders</h1><form method=post action=/buy><button>Buy</button></form><a href=/logout>Sign out</a>");
    guarded("/buy", "<h1>Bought</h1>");
    app.on(
        "/logout",
        visit -> {
          expire();
          visit.redirect("/login");
        });
  }

  @AfterEach
  void stop() {
    app.close();
  }

  @Test
  void renewsOnceForMany_repeatsNoWrite_andFollowsNoLogout() {
    String site = machine.site(profile, app, "");
    machine.login(site).ok();
    try (Agent a = machine.agent(profile);
        Agent b = machine.agent(profile)) {
      String orders = app.origin() + "/orders#late";
      a.open(app.origin());
      b.open(app.origin());
      expire();
      CompletableFuture<String> other = CompletableFuture.supplyAsync(() -> b.open(orders));
      List<String> replies = List.of(a.open(orders), other.join());
      assertThat(replies).allMatch(reply -> reply.contains("Orders") && reply.contains(orders));
      assertThat(replies)
          .anyMatch(reply -> reply.contains("had expired"))
          .noneMatch(reply -> reply.contains(HINT));
      assertThat(signIns()).isEqualTo(2);

      expire();
      assertThat(a.click("text=Buy")).contains("Nothing was sent again").doesNotContain(HINT);
      int visits = app.visitsTo("/").size();
      assertThat(a.call("browser_snapshot")).doesNotContain(HINT, "expired");
      assertThat(app.visitsTo("/")).as("the helper does not run again").hasSize(visits);
      assertThat(app.visitsTo("/buy")).hasSize(1);
      assertThat(a.open(orders)).contains("Orders");
      assertThat(signIns()).isEqualTo(3);

      assertThat(a.click("text=Sign out")).contains(HINT);
      machine.dev("secure-browser logout " + site).ok();
      assertThat(a.open(orders)).contains(HINT + " of " + site);
      assertThat(
              machine
                  .dev("sudo -n -u pwagent " + Machine.INSTALL + "/bin/login --renew " + site)
                  .failed(1))
          .contains("logged out");
      assertThat(signIns()).isEqualTo(3);
    }
  }

  @Test
  void pageWhoseDataIsRefusedRenews_andATitleNeitherStartsNorStopsThat() {
    app.on("/data", visit -> visit.send(app.isSignedIn(visit) ? 200 : 401, new byte[0]));
    String notes =
        app.page(
            "/notes/7-cannot-logout",
            """
            <main></main><script type=module>
            document.querySelector('main').innerHTML = (await fetch('/data')).ok
              ? '<h1>Notes</h1><ul><li><a href=/login>Sign in</a></ul>' : '<button>Sign in</button>';
            fetch('/locked');
            </script>""");
    app.on("/locked", visit -> visit.send(401, new byte[0]));
    machine.login(machine.site(profile, app, "")).ok();
    try (Agent agent = machine.agent(profile)) {
      int probes = app.visitsTo("/").size();
      assertThat(agent.open(notes)).contains("Notes").doesNotContain(HINT, "expired");
      assertThat(app.visitsTo("/")).as("the helper is not asked").hasSize(probes);
      expire();
      assertThat(agent.open(notes + "?again"))
          .contains("had expired", "Notes")
          .doesNotContain(HINT);
      assertThat(signIns()).isEqualTo(2);
    }
  }

  @Test
  @ResourceLock(Machine.BACK_OFF)
  void obeysTheSettingAndTheBackOff() {
    String site = machine.site(profile, app, "'auto_login': false");
    machine.login(site).ok();
    try (Agent agent = machine.agent(profile)) {
      expire();
      assertThat(agent.open(app.origin())).contains(HINT);
      assertThat(signIns()).isEqualTo(1);
      machine.root("secure-browser site set " + site + " auto_login true --yes").ok();
      machine.secret(site + ".password", "wrong");
      assertThat(agent.open(app.origin()))
          .contains("signing in again failed", "credentials refused");
      for (int again = 0; again < 4; again++) {
        assertThat(agent.open(app.origin())).contains("signing in again failed");
      }
      assertThat(signIns()).isLessThan(5);
    }
  }

  @Tag("long")
  @Test
  void anAccountsPasswordFieldIsNoSignIn_andADraftIsNeverReloaded() {
    guarded(
        "/confirm",
        "<h1>Delete</h1><input type=password><button>OK</button><a href=/logout>Sign out</a>");
    guarded(
        "/wifi", "<form><label>Password <input type=password></label><button>OK</button></form>");
    guarded(
        "/editor",
        "<textarea></textarea><button onclick=\"document.body.insertAdjacentHTML('beforeend', `"
            + App.FORM
            + "`)\">Save</button>");
    machine.login(machine.site(profile, app, "'login_url': '/login'")).ok();
    try (Agent agent = machine.agent(profile)) {
      app.on("/admin", visit -> visit.redirect("/login"));
      List<String> pages = List.of("/confirm", "/wifi", "/login", "/admin");
      pages.forEach(
          page -> assertThat(agent.open(app.origin() + page)).doesNotContain(HINT, "expired"));
      int probes = app.visitsTo("/").size();
      pages.forEach(page -> assertThat(agent.open(app.origin() + page)).doesNotContain(HINT));
      assertThat(app.visitsTo("/")).as("the helper is asked once for a page").hasSize(probes);
      agent.open(app.origin() + "/editor");
      agent.call("browser_type", "target", "textarea", "text", "a draft");
      expire();
      assertThat(agent.click("text=Save")).contains(HINT);
      assertThat(agent.call("secure_read", "what", "value", "target", "textarea"))
          .contains("a draft");
      assertThat(signIns()).isEqualTo(1);
    }
  }

  @Tag("long")
  @Test
  void aStrangersCookieAtExpiryIsNoRotation() {
    app.on(
        "/poll",
        visit ->
            (app.isSignedIn(visit)
                    ? visit
                    : visit.with("Set-Cookie", "sid=stranger; Path=/; HttpOnly"))
                .html(""));
    guarded("/idle", App.HOME + "<script>setInterval(() => fetch('/poll'), 300)</script>");
    String profileFile = Machine.SECRETS_HOME + "/.browser-profiles/" + profile + "/sessions.json";
    machine.login(machine.site(profile, app, "")).ok();
    try (Agent a = machine.agent(profile);
        Agent b = machine.agent(profile)) {
      a.open(app.origin() + "/idle");
      expire();
      Machine.eventually(
          "the change is seen", () -> machine.root("cat " + profileFile).ok().contains("ROTATES"));
      assertThat(a.open(app.origin())).contains("Welcome");
      assertThat(b.open(app.origin())).contains("Welcome");
      assertThat(signIns()).isEqualTo(2);
    }
  }

  @Test
  void behindASharedProvider_theNoteNamesTheSiteThatSentTheTab() {
    try (App one = new App();
        App two = new App();
        Agent agent = machine.agent(profile)) {
      String provider = "'login_origins': ['" + app.origin() + "']";
      List<String> sites =
          List.of(machine.site(profile, one, provider), machine.site(profile, two, provider));
      for (App client : List.of(one, two)) {
        client.on("/", visit -> visit.redirect(app.origin() + "/login"));
      }
      assertThat(agent.open(one.origin()))
          .contains(HINT, sites.get(0))
          .doesNotContain(sites.get(1));
      assertThat(agent.open(two.origin()))
          .contains(HINT, sites.get(1))
          .doesNotContain(sites.get(0));
    }
  }

  private void guarded(String path, String html) {
    app.on(
        path,
        visit -> {
          if (app.isSignedIn(visit)) {
            visit.html(html);
          } else {
            visit.redirect("/login");
          }
        });
  }

  private void expire() {
    app.session = "S" + Text.randomHex(12);
  }

  private int signIns() {
    return app.visitsTo("/session").size();
  }
}
