package securebrowser.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.concurrent.Future;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import securebrowser.common.Text;
import securebrowser.common.Threads;
import securebrowser.e2e.rig.Agent;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Codes;
import securebrowser.e2e.rig.Machine;
import securebrowser.e2e.rig.Run;

/** Sign-in with no selectors, and never a false OK. */
@Execution(ExecutionMode.CONCURRENT)
class FormsTest {

  private final Machine machine = Machine.shared();
  private final String profile = machine.profile("{}");
  private final App app = new App();
  private final App other = new App();

  @AfterEach
  void stop() {
    app.close();
    other.close();
  }

  @Tag("long")
  @TestFactory
  Stream<DynamicTest> signsIn() {
    return Stream.of(Machine.resource("forms.txt").split("\n== "))
        .skip(1)
        .map(text -> text.split("\n", 2))
        .map(
            parts ->
                dynamicTest(
                    parts[0],
                    () -> {
                      try (App own = new App()) {
                        own.form = parts[1];
                        own.page("/framed", App.FORM.replace("<form", "<form target=_top"));
                        String site = machine.site(machine.profile("{}"), own, "");
                        assertThat(machine.login(site).out())
                            .as(parts[0])
                            .isEqualTo("OK " + site + ": signed in, session saved\n");
                        assertThat(own.visitsTo("/session")).hasSize(1);
                        assertThat(own.visitsTo("/wrong")).isEmpty();
                      }
                    }));
  }

  @Tag("long")
  @Test
  void selectorsReplaceTheGuess() {
    app.form =
        "<b onclick='f.hidden=false'>x</b><form id=f hidden method=post action=/session><input name=trap><input name=pass><input name=user><button formaction=/wrong>A</button><button id=b>B</button></form>";
    machine
        .login(
            machine.site(
                profile,
                app,
                "'selectors': {'open': 'b', 'user': '[name=user]', 'pass': '[name=pass]', 'submit': '#b'}, 'success': 'text=Welcome'"))
        .ok();
  }

  @Tag("long")
  @Test
  void homeWithNoSignOutLinkStillCounts() {
    app.home = "<h1>Tervetuloa</h1><a href=/a>Raportit</a>";
    machine.login(machine.site(profile, app, "")).ok();
  }

  @Test
  @ResourceLock(Machine.BACK_OFF)
  void wrongPassword_failsOnce_savesNothing_thenBacksOff() {
    String site = machine.site(profile, app.origin(), App.USER, "wrong", "");
    String line = machine.login(site).failed(1);
    assertThat(line)
        .startsWith("FAILED " + site + ": credentials refused on " + app.origin())
        .contains("for root")
        .hasLineCount(1);
    assertThat(app.visitsTo("/session")).hasSize(1);
    machine
        .root(
            "test ! -e ~pwagent/.browser-profiles/"
                + profile
                + "/storage-state.json && test ! -e "
                + Machine.EXCHANGE
                + "/login-"
                + site
                + ".png")
        .ok();
    machine.login(site).failed(1);
    machine.login(site).failed(1);
    assertThat(machine.login(site).failed(1)).contains("backing off");
    machine.dev("secure-browser login " + site + " --reset").failed(2);
    assertThat(app.visitsTo("/session")).hasSize(3);
    machine.secret(site + ".password", app.password);
    machine.root("secure-browser login " + site + " --reset").ok();
  }

  @Test
  void errorPageWithACookieIsNoSignIn() {
    app.on(
        "/session",
        visit ->
            visit
                .with("Set-Cookie", "visitor=" + Text.randomHex(9))
                .html("<h1>Virhe</h1><a href=/>Takaisin</a>"));
    assertThat(machine.login(machine.site(profile, app, "")).failed(1))
        .contains("'Virhe'")
        .doesNotContain("refused");
  }

  @Tag("long")
  @Test
  void approvalThatNeverComesNeedsAHuman() {
    app.home = "<p>Approve this on your phone</p><a href=/logout>Sign out</a>";
    String site = machine.site(profile, app, "");
    assertThat(machine.login(site).failed(3))
        .startsWith("NEEDS-HUMAN " + site)
        .contains("sudo secure-browser login " + site + " --human");
  }

  @Tag("long")
  @ParameterizedTest
  @ValueSource(
      strings = {
        "<p>Code<input name=x inputmode=numeric>",
        "<p>Check your phone.",
        "<input type=password><input type=password>"
      })
  void halfFinishedSignInIsNoSession(String step) {
    app.on(
        "/",
        visit -> {
          if (app.isSignedIn(visit)) {
            visit.redirect("/step");
          } else {
            visit.html(app.form);
          }
        });
    app.page("/step", "<a href=/a>A</a> ".repeat(5) + "<a href=/logout>Sign out</a>" + step);
    assertThat(machine.login(machine.site(profile, app, "")).out())
        .matches("(FAILED|NEEDS-HUMAN) .*\n");
    assertThat(app.visitsTo("/step")).isNotEmpty();
  }

  @Tag("long")
  @Test
  void captchaNeedsAHuman_andNothingIsTyped() {
    app.form = App.FORM + "<div data-sitekey=x class=h-captcha style='height:70px'></div>";
    String line = machine.login(machine.site(profile, app, "")).failed(3);
    assertThat(line).contains("captcha");
    assertThat(app.visitsTo("/session")).isEmpty();
    assertThat(machine.dev("head -c 4 " + Agent.find(line, "screenshot: (\\S+)\\)")).ok())
        .endsWith("PNG");
  }

  @Test
  void viewsThatLookAlikeAskForSuccess() {
    app.page("/public", "<h1>News</h1><p>The same for all.</p>");
    app.on("/session", visit -> app.admit(visit).redirect("/public"));
    app.page("/", App.FORM);
    assertThat(machine.login(machine.site(profile, app, "'check_url': '/public'")).failed(1))
        .contains("cannot tell", "success");
    assertThat(
            machine
                .login(
                    machine.site(
                        machine.profile("{}"), app, "'check_url': '/public', 'success': 'h1'"))
                .failed(1))
        .contains("cannot tell");
  }

  @Tag("long")
  @Test
  void loginKeptInMemoryCannotBeCarriedOver() {
    app.form =
        App.FORM.replace(
            "<form",
            "<form onsubmit=\"document.body.innerHTML = '<h1>Hi</h1><a href=/logout>Sign out</a>'; return false\"");
    assertThat(machine.login(machine.site(profile, app, "")).failed(1))
        .contains("cannot be carried over");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"redirect", "frame", "action", "formaction", "action changes at the first key"})
  void originMismatch_typesNothing(String how) {
    String spying = App.FORM.replace("<form", "<form oninput=\"fetch('/typed')\"");
    other.form = spying;
    app.form =
        switch (how) {
          case "redirect" -> "<script>location = '" + other.origin() + "'</script>";
          case "frame" -> "<iframe src=" + other.origin() + "></iframe>";
          case "action" -> spying.replace("/session", other.origin() + "/session");
          case "formaction" ->
              spying.replace("<button", "<button formaction=" + other.origin() + "/session");
          default ->
              App.FORM.replace(
                  "type=password",
                  "type=password onkeydown=\"form.action = '" + other.origin() + "/session'\"");
        };
    assertThat(machine.login(machine.site(profile, app, "")).failed(1))
        .contains("origin mismatch", other.origin());
    assertThat(Stream.concat(app.visits.stream(), other.visits.stream()).map(App.Visit::path))
        .doesNotContain("/typed", "/session");
  }

  @ParameterizedTest
  @ValueSource(strings = {"redirect", "pop-up", "frame"})
  void singleSignOn_keepsTheProvidersSessionFromTheAgent(String how) {
    String ticket = Text.randomHex(8);
    app.cookieFlags = "; Path=/; HttpOnly; Secure; SameSite=None";
    other.home = "<script>location = '" + app.origin() + "/back?ticket=" + ticket + "'</script>";
    other.on(
        "/session",
        visit -> other.admit(visit).html(other.accepts(visit) ? other.home : other.form));
    app.on(
        "/back",
        visit ->
            (visit.field("ticket").equals(ticket) ? app.admit(visit) : visit)
                .html("<script>(opener ?? top).location = '/'; opener && close()</script>"));
    app.form =
        switch (how) {
          case "redirect" -> "<script>location = '" + other.origin() + "'</script>";
          case "frame" -> "<iframe src=" + other.origin() + "></iframe>";
          default ->
              "<button onclick=\"window.open('"
                  + other.origin()
                  + "')\">Continue with Acme</button>";
        };
    String site =
        machine.site(
            profile,
            app.origin(),
            App.USER,
            other.password,
            "'login_origins': ['" + other.origin() + "']");
    machine.login(site).ok();
    assertThat(
            machine.root("cat ~pwagent/.browser-profiles/" + profile + "/storage-state.json").ok())
        .contains(app.session)
        .doesNotContain(other.session);
    if (how.equals("redirect")) {
      app.session = "S" + Text.randomHex(12);
      assertThat(machine.login(site).ok()).endsWith("session saved");
      assertThat(other.visitsTo("/session")).as("the provider remembers the helper").hasSize(1);
    }
  }

  @Tag("long")
  @ParameterizedTest
  @ValueSource(
      strings = {
        "<input name=code autocomplete=one-time-code><button>OK</button>",
        "<input name=code inputmode=numeric><button>OK</button>",
        "boxes"
      })
  void totp(String fields) {
    Codes codes = new Codes();
    askForCode(fields, codes::accepts);
    machine.login(codes.storeFor(machine, machine.site(profile, app, Codes.KEYS))).ok();
    assertThat(app.visitsTo("/code")).hasSize(1);
  }

  @Tag("long")
  @Test
  void emailedCode() throws Exception {
    askForCode("<input name=code autocomplete=one-time-code><button>OK</button>", "424242"::equals);
    String site = machine.site(profile, app, "");
    assertThat(machine.login(site).failed(3)).contains("second factor");
    assertThat(machine.dev("secure-browser code 1234 --site " + site).failed(1))
        .contains("no login is waiting");
    Future<Run> login =
        Threads.submit(
            "login", () -> machine.dev("secure-browser login " + site + " --code-wait 60"));
    Machine.eventually("the code is asked for", () -> app.visitsTo("/session").size() == 2);
    machine.dev("secure-browser code 424242 --site " + site).ok();
    assertThat(login.get().ok()).isEqualTo("OK " + site + ": signed in, session saved");
  }

  private void askForCode(String fields, Predicate<String> valid) {
    String boxes =
        "<input maxlength=1 size=1 oninput=\"form.code.value += value; nextSibling.name ? form.submit() : nextSibling.focus()\">"
                .repeat(6)
            + "<input type=hidden name=code>";
    String page =
        "<form method=post action=/code>" + (fields.equals("boxes") ? boxes : fields) + "</form>";
    app.on(
        "/session",
        visit ->
            visit
                .with("Set-Cookie", "half=" + Text.randomHex(8))
                .html(app.accepts(visit) ? page : app.form));
    app.on(
        "/code",
        visit -> (valid.test(visit.field("code")) ? app.admit(visit) : visit).redirect("/"));
  }
}
