package securebrowser.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.WaitForSelectorState;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import securebrowser.e2e.rig.Agent;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;
import securebrowser.e2e.rig.Person;

/** The hand-off, through a real browser. */
class PersonTest {
  private static final String CHALLENGE =
      """
      <body style="margin:0;font:22px sans-serif;background:#f6f7f9"><div class=captcha style="position:absolute;left:390px;top:180px;width:500px;height:300px;background:#fff;border-radius:12px;box-shadow:0 2px 12px #0002">
      <h2 style="margin:40px 50px 10px">One more step</h2><p style="margin:0 50px">Drag the slider to the right to confirm.</p>
      <div style="position:absolute;left:50px;top:190px;width:400px;height:60px;background:#e3e7ee;border-radius:30px">
      <div id=knob style="position:absolute;width:60px;height:60px;background:#0b5cc4;border-radius:30px"></div></div></div>
      <script>let held; knob.onmousedown = () => held = true; onmousemove = event => held && event.buttons && (knob.style.left = event.clientX - 470 + 'px');
      onmouseup = event => held && event.isTrusted && knob.offsetLeft > 300 && document.forms[0].submit()</script>""";

  private final Machine machine = Machine.shared();
  private final String profile = machine.profile("{}");
  private final App app = new App();

  @AfterEach
  void stop() {
    app.close();
  }

  @Test
  void personPassesAChallenge_andTheAgentBrowsesSignedIn() throws Exception {
    app.form =
        CHALLENGE
            + App.FORM.replace(
                "<form",
                "<form style='position:absolute;left:420px;top:100px' oninput=\"pass.value.length === %d && (new Image().src = '/filled')\""
                    .formatted(app.password.length()));
    String site = machine.site(profile, app, "");
    machine.dev("secure-browser login " + site + " --human").failed(2);
    try (Person person = new Person(machine, "login " + site + " --human");
        Agent agent = machine.agent(profile)) {
      assertThat(person.lineWith("ssh")).contains("ssh -L");
      Page intruder = person.visit();
      assertThat(intruder.innerText("#code")).isNotEqualTo(person.page.innerText("#code"));
      person.screenshot("code");
      person.typeCode();
      person.page.waitForSelector("#screen");
      intruder.waitForSelector("text=another viewer");
      assertThat(
              intruder.evaluate(
                  "Promise.all(['next', 'input', 'hello'].map(route => fetch(route, {method: 'POST', body: '[]'}).then(reply => reply.status)))"))
          .isEqualTo(List.of(403, 403, 403));
      HttpRequest foreign =
          HttpRequest.newBuilder(URI.create(person.link)).header("Origin", app.origin()).build();
      assertThat(
              HttpClient.newHttpClient()
                  .send(foreign, HttpResponse.BodyHandlers.discarding())
                  .statusCode())
          .isEqualTo(403);
      assertThat(person.page.innerText("#origin")).isEqualTo(app.origin());
      assertThat(person.page.isVisible("#warning")).isFalse();

      Machine.eventually("the helper fills in the form", () -> !app.visitsTo("/filled").isEmpty());
      person.at(470, 400).down();
      person.at(640, 400);
      person.page.waitForTimeout(300);
      person.screenshot("hand-off");
      person.at(810, 400).up();
      person.page.waitForSelector("text=The session is saved");
      assertThat(person.lineWith("OK ")).endsWith("OK " + site + ": signed in, session saved");
      assertThat(agent.open(app.origin())).contains("Welcome");
    }
  }

  @Test
  void humanOnlySite_takesKeysAndPasteInAPopUp_andWarnsOfAStrangeOrigin() {
    try (App strange = new App()) {
      app.form =
          "<button style='position:fixed;inset:0;width:100%' onclick=\"window.open('"
              + strange.origin()
              + "')\">Log in</button>";
      strange.form =
          App.FORM
              .replace("/session", app.origin() + "/session")
              .replace("name=user", "name=user autofocus");
      String site = machine.site(profile, app, "'secrets': 'human'");
      assertThat(machine.login(site).failed(3)).contains("--human");
      try (Person person = new Person(machine, "login " + site + " --human")) {
        person.typeCode();
        person.page.waitForSelector("#screen");
        person.click(600, 300);
        assertThat(person.page.waitForSelector("#warning").innerText()).contains(strange.origin());
        person.page.waitForTimeout(500);
        person.page.keyboard().type(App.USER + "x");
        person.page.keyboard().press("Backspace");
        person.page.keyboard().press("Tab");
        person.page.evaluate(
            "text => { const clipboardData = new DataTransfer(); clipboardData.setData('text', text); document.dispatchEvent(new ClipboardEvent('paste', {clipboardData})) }",
            app.password);
        person.page.keyboard().press("Enter");
        assertThat(person.lineWith("OK ")).contains("session saved");
      }
    }
  }

  @Test
  void lostConnectionComesBack_butNotToAnotherServer() {
    String site = machine.site(profile, app, "'secrets': 'human'");
    try (Person person = new Person(machine, "login " + site + " --human")) {
      Page page = person.page;
      person.typeCode();
      person.sees("#origin", app.origin());
      List<String> tokens = new ArrayList<>();
      page.onRequest(
          request -> Optional.ofNullable(request.headers().get("x-viewer")).ifPresent(tokens::add));

      page.context().setOffline(true);
      person.sees("#connection", "Reconnecting");
      person.screenshot("lost");
      page.context().setOffline(false);
      page.waitForSelector(
          "#connection", new Page.WaitForSelectorOptions().setState(WaitForSelectorState.HIDDEN));
      assertThat(tokens).as("the true server gets the token").isNotEmpty();
      person.press("Zoom in");
      double width = page.locator("#screen").boundingBox().width;
      page.reload();
      person.sees("#origin", app.origin());
      assertThat(page.waitForSelector("#screen").boundingBox().width).isEqualTo(width);

      page.context().setOffline(true);
      person.sees("#connection", "Reconnecting");
      tokens.clear();
      page.route("**/*", route -> route.fulfill(new Route.FulfillOptions().setBody("\"proof\"")));
      page.context().setOffline(false);
      person.sees("#message", "Another program now answers");
      assertThat(tokens).isEmpty();
    }
  }

  @Test
  void closedTabIsAdmittedAgainByANewCode_andEachPageHearsThatTheCommandHasEnded() {
    String site = machine.site(profile, app, "'secrets': 'human'");
    try (Person person = new Person(machine, "login " + site + " --human")) {
      String first = person.page.innerText("#code");
      person.typeCode();
      person.sees("#origin", app.origin());
      person.page.close();
      Page again = person.visit();
      Page other = person.visit();
      assertThat(again.innerText("#code")).isNotEqualTo(first);
      assertThat(again.isVisible("#screen")).isFalse();
      person.terminal.send(again.innerText("#code"));
      assertThat(person.lineWith("Admitted")).contains("opened again");
      again.waitForSelector("#screen.live");
      other.waitForSelector("text=another viewer");

      person.terminal.process.descendants().forEach(ProcessHandle::destroy);
      for (Page page : List.of(again, other)) {
        assertThat(page.waitForSelector("text=The command has ended").innerText())
            .doesNotContain("Reconnecting");
      }
    }
  }

  @Test
  void givingUpWorksEvenOnAPageThatHangs() throws InterruptedException {
    app.form =
        "<button style='position:fixed;inset:0;width:100%' onclick=\"navigator.sendBeacon('/hung'); for (;;);\">Log in</button>";
    String site = machine.site(profile, app, "'secrets': 'human'");
    try (Person person = new Person(machine, "login " + site + " --human")) {
      person.typeCode();
      assertThat(person.sees("header", "left"))
          .contains("signed in only by hand")
          .containsPattern("1[45]:\\d\\d left");
      person.click(600, 300);
      Machine.eventually("the page hangs", () -> !app.visitsTo("/hung").isEmpty());
      person.press("Give up");
      person.press("Cancel");
      person.press("Give up");
      person.press("Yes, give up");
      person.sees("#message", "no session was saved");
      person.screenshot("given-up");
      assertThat(person.lineWith("NEEDS-HUMAN")).contains("the person gave up");
      assertThat(person.terminal.process.waitFor()).isEqualTo(3);
    }
  }
}
