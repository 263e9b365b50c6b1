package securebrowser.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import securebrowser.common.Text;
import securebrowser.e2e.rig.Agent;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;

/** One account for an origin and a profile, and the commands that show and mend a site. */
@Execution(ExecutionMode.CONCURRENT)
class AccountsTest {
  private final Machine machine = Machine.shared();
  private final String profile = machine.profile("{}");
  private final App app = new App();

  @AfterEach
  void stop() {
    app.close();
  }

  @Test
  void twoAccountsOnOneOrigin_areNeverBothSignedIn() {
    // Each account has a cookie of its own, so neither login overwrites the other.
    app.on(
        "/session",
        visit ->
            visit
                .with("Set-Cookie", visit.field("user") + "=" + app.session + "; HttpOnly")
                .redirect("/"));
    app.on(
        "/",
        visit ->
            visit.html(
                visit.header("Cookie").isEmpty()
                    ? app.form
                    : App.HOME + "<p>As " + visit.header("Cookie").replaceAll("=\\w+", "") + "."));
    String ann = machine.site(profile, app.origin(), "ann", app.password, "");
    assertThat(
            machine
                .root(
                    "secure-browser site add other --url "
                        + app.origin()
                        + " --item op://Vault/Other --yes --profile "
                        + profile)
                .failed(1))
        .contains(ann, "use a profile");
    String bob = machine.site(profile, app.origin(), "bob", app.password, "");

    machine.login(ann).ok();
    assertThat(machine.login(bob).ok()).endsWith("session saved");
    assertThat(machine.row(ann).path("state").asText()).isEqualTo("signed out");
    assertThat(machine.row(bob).path("account").asText()).isEqualTo("bob");
    try (Agent agent = machine.agent(profile)) {
      assertThat(agent.call("secure_sites")).contains("bob");
      assertThat(agent.open(app.origin())).contains("As bob.");
    }
  }

  @Test
  void sharedProvider_signsEachSiteInAsItsOwnAccount() {
    try (App second = new App();
        App provider = new App()) {
      provider.on(
          "/",
          visit -> {
            String known = visit.header("Cookie").replaceFirst("^who=", "");
            if (known.isEmpty()) {
              visit.html(App.FORM.replace("/session", "/session?to=" + visit.field("to")));
            } else {
              visit.redirect(visit.field("to") + "/back?who=" + known);
            }
          });
      provider.on(
          "/session",
          visit ->
              visit
                  .with("Set-Cookie", "who=" + visit.field("user") + "; HttpOnly")
                  .redirect("/?to=" + visit.field("to")));
      for (App site : List.of(app, second)) {
        site.form = "<script>location = '" + provider.origin() + "/?to=' + origin</script>";
        site.on("/back", visit -> site.admit(visit).redirect("/"));
      }
      // A renewal would take the agent past the provider's form.
      String keys =
          "'auto_login': false, 'share_login_origins': true, 'login_origins': ['"
              + provider.origin()
              + "']";
      machine
          .login(machine.site(profile, app.origin(), "ann-the-first", provider.password, keys))
          .ok();
      machine
          .login(machine.site(profile, second.origin(), "bob-the-second", provider.password, keys))
          .ok();
      app.session = "S" + Text.randomHex(12);
      try (Agent agent = machine.agent(profile)) {
        agent.open(app.origin());
        Machine.eventually(
            "the agent reaches the provider",
            () -> agent.call("browser_snapshot").contains("textbox"));
      }
      assertThat(app.visitsTo("/back"))
          .map(visit -> visit.field("who"))
          .containsOnly("ann-the-first");
      assertThat(second.visitsTo("/back"))
          .map(visit -> visit.field("who"))
          .containsOnly("bob-the-second");
    }
  }

  @Tag("long")
  @Test
  void lastFailureIsShown_andSiteSetMendsOneKey() {
    String site = machine.site(profile, app, "'login_url': '/missing'");
    String file = Machine.INSTALL + "/sites.d/" + site + ".json";
    machine.root("sed -i '1a // Ask Operations before you change this.' " + file).ok();
    machine.login(site).failed(1);
    assertThat(machine.row(site).path("last_failure").asText())
        .startsWith("FAILED: no sign-in form found");
    assertThat(machine.dev("secure-browser status").out())
        .containsPattern("site " + site + " +warning +20\\d\\d-\\S+Z FAILED: no sign-in form");

    String set = "secure-browser site set " + site + " ";
    String before = machine.root("cat " + file).ok();
    assertThat(machine.dev(set + "login_url / --yes").failed(1)).contains("needs root");
    assertThat(machine.root(set + "login_url /").failed(1))
        .contains("may be typed on", "nothing was changed");
    assertThat(machine.root(set + "login_url https://elsewhere.example --yes").failed(1))
        .contains("origin mismatch");
    assertThat(machine.root(set + "sucess h1 --yes").failed(2)).contains("the nearest is success");
    assertThat(machine.root("cat " + file).ok()).isEqualTo(before);
    machine.root(set + "login_url / --yes").ok();
    assertThat(machine.root("cat " + file).ok()).isEqualTo(before.replace("/missing", "/"));

    machine.login(site).ok();
    assertThat(machine.row(site).has("last_failure")).isFalse();
    machine.root(set + "success '[href=\"/logout\"]' --yes").ok();
    assertThat(machine.row(site).path("state").asText()).isEqualTo("signed in");
    assertThat(machine.root(set + "secrets.username local:another --yes").ok())
        .contains("forgets the session");
    assertThat(machine.row(site).path("state").asText()).isEqualTo("signed out");
  }
}
