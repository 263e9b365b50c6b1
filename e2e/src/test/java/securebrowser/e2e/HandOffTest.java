package securebrowser.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;
import securebrowser.common.Text;
import securebrowser.e2e.rig.Agent;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;
import securebrowser.e2e.rig.Person;

/** A hand-off on pages that are slow, or that do not load. */
class HandOffTest {
  // Each link is 50 pixels below the last.
  private static final String STYLE =
      "<style>body { margin: 0 } a { display: block; height: 50px }</style>";

  private final Machine machine = Machine.shared();
  @AutoClose private final App app = new App();
  @AutoClose private final App otherPort = new App(app.host);
  private final String password = "é:" + Text.randomHex(6);
  private final CompletableFuture<Boolean> slowPage = new CompletableFuture<>();

  @Test
  void saysWhyAPageIsNotThere_andTakesInputWhileAProofRuns() {
    String right =
        "Basic " + Base64.getEncoder().encodeToString(("ann:" + password).getBytes(UTF_8));
    String guarded =
        app.on(
            "/guarded",
            visit -> {
              if (visit.header("Authorization").equals(right)) {
                visit.redirect(links(otherPort));
              } else {
                visit.with("WWW-Authenticate", "Basic realm=staff").send(401, new byte[0]);
              }
            });
    String site =
        machine.site(
            machine.profile("{}"), app, "'secrets': 'human', 'login_url': '" + guarded + "'");
    try (Person person = new Person(machine, "login " + site + " --human")) {
      person.typeCode();
      httpChallenge(person);
      refusedPopUp(person, site);
      slowPageAndProof(person);
      assertThat(person.lineWith(site + ": ")).contains("OK");
    }
  }

  @Test
  @Tag("long")
  @ResourceLock(Machine.LIVE_VIEW)
  void takeOverNamesARefusal_andShowsThatAPageIsLoading() {
    app.on("/slow", visit -> visit.html("" + slowPage.join()));
    String profile = machine.profile("{'blocked_origins': ['" + otherPort.origin() + "']}");
    try (Agent agent = machine.agent(profile);
        Person person = new Person(machine, "watch")) {
      agent.open(links(otherPort));
      person.typeCode();
      person.choose(profile);
      person.press("Take over");
      person.click(100, 25);
      person.sees("#warning", "refused by blocked_origins");
      person.page.click("#tabs li:last-child button:last-child");
      person.seesNo("#tabs");
      person.sees("#path", "/links");
      person.click(100, 75);
      person.sees("#loading", "Loading");
      slowPage.complete(true);
      person.seesNo("#loading");
      person.press("Hand back");
    }
  }

  private String links(App popUp) {
    return app.page(
        "/links",
        STYLE + "<a href=" + popUp.origin() + " target=_blank>One</a><a href=/slow>Two</a>");
  }

  private void refusedPopUp(Person person, String site) {
    person.click(100, 25);
    assertThat(person.sees("#warning", "is refused"))
        .contains("site set " + site + " login_origins " + otherPort.origin());
    person.screenshot("refused");
    assertThat(otherPort.visits).isEmpty();
    closePopUp(person);
  }

  /** It comes with the first page, before there is a viewer. */
  private void httpChallenge(Person person) {
    person.sees("#question", "a password");
    person.press("Cancel");
    person.sees("#warning", "http_auth true");
    person.press("Reload");
    for (String typed : List.of("a slip", password)) {
      // A new question has empty fields.
      person.page.waitForSelector("#question [type=password]:placeholder-shown");
      assertThat(person.sees("#question", "a password")).startsWith(app.origin());
      person.page.fill("#question [type=text]", "ann");
      person.page.fill("#question [type=password]", typed);
      person.screenshot("challenge");
      person.press("OK");
    }
    person.sees("#path", "/links");
  }

  /** The proof's own page loads only once the person's click has arrived. */
  private void slowPageAndProof(Person person) {
    CompletableFuture<Boolean> clicked = new CompletableFuture<>();
    app.on("/slow", visit -> visit.with("Refresh", "0; /wait").html("" + slowPage.join()));
    app.on(
        "/wait",
        visit ->
            app.admit(visit)
                .html(
                    STYLE
                        + "<a href=# onclick=\"fetch('/clicked'); return false\">Here</a><a href=/logout>Sign out</a>"));
    app.on("/clicked", visit -> visit.html("" + clicked.complete(true)));
    app.on("/open", visit -> visit.html("" + clicked.join()));
    app.home = "<script src=/open></script>" + App.HOME;
    person.click(100, 75);
    person.sees("#loading", "Loading");
    person.screenshot("loading");
    slowPage.complete(true);
    Machine.eventually("a proof runs", () -> !app.visitsTo("/open").isEmpty());
    person.seesNo("#loading");
    person.click(100, 25);
    Machine.eventually("the click arrives", clicked::isDone);
    assertThat(app.visitsTo("/open")).as("the first proof was still waiting").hasSize(1);
  }

  private static void closePopUp(Person person) {
    person.page.click("#tabs li:last-child button:last-child");
    person.seesNo("#tabs");
    person.seesNo("#warning");
    person.page.waitForSelector("#path:text-is('/links')");
  }
}
