package securebrowser.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import securebrowser.common.Text;
import securebrowser.config.json.Trees;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;
import securebrowser.e2e.rig.Person;

/** A person shows the way once, through a real browser, and the helper then goes it alone. */
class TeachTest {
  // Each child of the body is 50 pixels below the last, so that a test knows where to click.
  private static final String STYLE =
      "<style>body, form { margin: 0 } body { padding: 0 440px; font: 20px sans-serif } h1, p, div, a, input, select, button, li { display: block; box-sizing: border-box; width: 400px; height: 40px; margin: 10px 0 0; padding: 0; font: inherit } ul { margin: 0; padding: 0 } li { display: flex; justify-content: space-between } li button { width: 300px; margin: 0 }</style>";

  private final Machine machine = Machine.shared();
  private final String profile = machine.profile("{}");
  private final App app = new App();
  private final App provider = new App();

  @AfterEach
  void stop() {
    app.close();
    provider.close();
  }

  @Test
  void siteThatCannotBeGuessedNeedsNoPersonAgain() throws InterruptedException {
    app.form =
        STYLE
            + "<h1>Portti</h1><a href=/apu>Apua</a><div id=x7f3a91 style=cursor:pointer onclick=\"location = '/ovi'\">Ovelle</div>"
            + "<a href=/apu target=_blank>Ohje</a><button onclick=\"confirm('Poista?')\">Poista</button>";
    app.page("/apu", STYLE + "<h1>Apua</h1>");
    app.page(
        "/ovi",
        STYLE
            + """
            <h1>Ovi</h1><form method=post action=/session>
            <select name=alue aria-label=Alue><option>Etelä<option>Pohjoinen</select>
            <input name=talo aria-label=Talo><input name=user aria-label=Kuka><input name=pass type=password aria-label=Sana>
            <button name=via value=no>Muu</button><button name=via value=yes>Jatka</button></form>""");
    app.on(
        "/session",
        visit -> {
          boolean right =
              app.accepts(visit) && visit.body().matches("alue=Pohjoinen&talo=4711&.*via=yes");
          visit.html(
              STYLE
                  + (right
                      ? "<h1>Valitse</h1><ul><li><b>Yksi</b><button>Jatka</button><li><b>Kaksi</b><button onclick=\"if (confirm('Varma?')) location = '/valmis'\">Jatka</button></ul>"
                      : "<h1>Ei</h1>"));
        });
    app.on("/valmis", visit -> app.admit(visit).redirect("/"));
    app.home =
        STYLE + "<h1>Portti</h1><a href=/apu>Apua</a><p>3 viestiä</p><a href=/omat>Omat tiedot</a>";
    String site = machine.site(profile, app, "");
    String file = Machine.INSTALL + "/sites.d/" + site + ".json";
    machine.root("sed -i '1a // A comment.' " + file).ok();
    assertThat(machine.login(site).status()).isNotZero();
    machine.dev("secure-browser login " + site + " --teach").failed(2);
    machine
        .dev("sudo -n -u pwagent " + Machine.INSTALL + "/bin/login " + site + " --teach")
        .failed(2);

    try (Person person = new Person(machine, "login " + site + " --teach")) {
      person.typeCode();
      row(person, 1);
      person.sees("#path", "/apu");
      person.press("Back");
      person.page.waitForSelector("#path:text-is('/')");
      row(person, 4);
      person.sees("#question", "Poista?");
      person.press("Cancel");
      row(person, 3);
      person.sees("#path", "/apu");
      person.page.click("#tabs li:first-child button");
      person.page.waitForSelector("#path:text-is('/')");
      row(person, 2);
      person.sees("#path", "/ovi");
      person.page.click("#tabs li:last-child button:last-child");
      person.seesNo("#tabs");
      double width = person.picture().width;
      person.press("Put in the stored password");
      person.sees("#notice", "click the field first");
      person.screenshot("notice");
      assertThat(person.picture().width).isEqualTo(width);
      row(person, 1);
      person.page.click("#question option:text('Pohjoinen')");
      row(person, 2);
      person.page.keyboard().type("4711");
      row(person, 3);
      person.press("Put in the stored name");
      person.page.keyboard().press("Tab");
      person.press("Put in the stored password");
      person.page.waitForTimeout(1500);
      person.screenshot("teach");
      person.page.setViewportSize(390, 780);
      person.screenshot("teach-narrow");
      person.page.setViewportSize(1280, 760);
      row(person, 6);
      person.sees("#path", "/session");
      row(person, 2);
      person.sees("#question", "Varma?");
      person.press("OK");
      person.page.waitForSelector("#path:text-is('/')");
      person.press("I am signed in");
      person.sees("#message", "Go on in the terminal");

      assertThat(String.join("\n", person.linesUpTo("The proof forgets")))
          .contains("+ steps:", "+ selectors:", "+ success:", "may be typed on " + app.origin());
      assertThat(machine.root("cat " + file).ok()).doesNotContain("steps");
      person.terminal.send("y");
      assertThat(person.lineWith(site + ": "))
          .endsWith("OK " + site + ": signed in, session saved");
      assertThat(person.terminal.process.waitFor()).isZero();
    }
    String taught = machine.root("cat " + file).ok();
    assertThat(taught)
        .contains("// A comment.")
        .doesNotContain(app.password.substring(8), App.USER);
    JsonNode json = Trees.parseLenient(taught, new HashMap<>());
    assertThat(
            Stream.of("steps", "selectors", "success")
                .map(json::get)
                .map(Trees::text)
                .map(text -> text.replace("\\\"", "'").replace("\"", "")))
        .containsExactly(
            "[{click:text='Ovelle'},{select:role=combobox[name='Alue'],value:Pohjoinen},{fill:role=textbox[name='Talo'],value:4711},{click:li:has(:text-is('Kaksi')) >> role=button[name='Jatka']}]",
            "{user:role=textbox[name='Kuka'],pass:role=textbox[name='Sana'],submit:role=button[name='Jatka']}",
            "role=link[name='Omat tiedot']");
  }

  @Test
  void buttonsTypeOnlyOnARegisteredOrigin_andATypedSecretIsNotRecorded()
      throws InterruptedException {
    String pin = "P" + Text.randomHex(4);
    app.form = STYLE + "<h1>Shop</h1><a href=" + provider.origin() + ">Staff</a>";
    provider.form =
        STYLE
            + "<h1>Who</h1><form method=post action=/session><input name=user><input name=pass type=password><button>Continue</button></form>";
    provider.on(
        "/session",
        visit ->
            visit.html(
                STYLE
                    + (app.accepts(visit)
                        ? "<h1>One more</h1><form action="
                            + app.origin()
                            + "/back><input name=extra aria-label=Word><button>Continue</button></form>"
                        : "<h1>No</h1>")));
    app.on(
        "/back",
        visit -> (visit.field("extra").equals(pin) ? app.admit(visit) : visit).redirect("/"));
    String site = machine.site(profile, app, "");
    String before = machine.root("cat " + Machine.INSTALL + "/sites.d/" + site + ".json").ok();

    try (Person person = new Person(machine, "login " + site + " --teach")) {
      person.typeCode();
      row(person, 1);
      person.sees("#register", provider.origin());
      assertThat(person.page.isDisabled("#put-pass")).isTrue();
      row(person, 2);
      person.page.evaluate(
          "import('./connection.js').then(({send}) => send({type: 'put', text: 'pass'}))");
      person.sees("#notice", "Nothing was typed");
      person.screenshot("register");
      row(person, 3);
      person.sees("#path", "/session");
      assertThat(provider.visitsTo("/session")).map(App.Visit::body).containsExactly("user=&pass=");
      person.press("Back");
      person.page.waitForSelector("#path:text-is('/')");

      person.page.click("#register");
      person.sees("#notice", "in the terminal");
      person.terminal.send("y");
      assertThat(person.lineWith("be typed on"))
          .contains(provider.origin() + "? [y/N]", "is registered for this lesson");
      person.seesNo("#warning");
      row(person, 1);
      person.page.keyboard().type(App.USER);
      row(person, 2);
      person.press("Put in the stored password");
      row(person, 3);
      person.sees("#path", "/session");
      row(person, 1);
      person.page.keyboard().type(pin);
      row(person, 2);
      person.sees("#message", "Go on in the terminal");

      assertThat(String.join("\n", person.linesUpTo("The proof forgets")))
          .contains(
              "+   \"" + provider.origin() + "\"",
              provider.origin() + " is new",
              "\"user\": \"input[name=\\\"user\\\"]\"",
              "body:has(:text-is(\\\"One more\\\"):visible) >> role=button",
              "What you put into 'Word' may be a secret",
              "Sign out")
          .doesNotContain(pin, app.password.substring(8), App.USER);
      person.terminal.send("n");
      person.lineWith("nothing was changed");
      assertThat(person.terminal.process.waitFor()).isEqualTo(1);
    }
    assertThat(machine.root("cat " + Machine.INSTALL + "/sites.d/" + site + ".json").ok())
        .isEqualTo(before);
  }

  @Test
  void slipIsNotTaught_noEmptyAnswerIsSent_andAnUnprovedLessonIsNotKept()
      throws InterruptedException {
    String form =
        """
        <form method=post action=/session><select name=realm aria-label=Realm><option>Local<option>Corp</select>
        <input name=user aria-label=Name><input name=pass type=password aria-label=Password><button>Go</button></form>""";
    app.form = STYLE + "<h1>Welcome</h1>" + form;
    app.on(
        "/session",
        visit -> {
          if (app.accepts(visit) && visit.field("realm").equals("Corp")) {
            visit.redirect("/question");
          } else {
            visit.html(STYLE + "<h1>Unknown user</h1>" + form);
          }
        });
    app.page(
        "/question",
        STYLE
            + "<h1>One more</h1><form method=post action=/answer><input name=pet aria-label='First pet'><button>Send</button></form>");
    app.on(
        "/answer",
        visit -> (visit.field("pet").equals("walrus") ? app.admit(visit) : visit).redirect("/"));
    app.home =
        STYLE
            + "<h1>Welcome</h1><article><a href=/news>Canteen closed</a></article><nav><a href=/mine>My pages</a></nav>";
    String site = machine.site(profile, app, "'steps': [{'click': '#of-the-old-lesson'}]");
    String show = "cat " + Machine.INSTALL + "/sites.d/" + site + ".json";
    String before = machine.root(show).ok();

    try (Person person = new Person(machine, "login " + site + " --teach")) {
      person.typeCode();
      signIn(person);
      person.sees("#path", "/session");
      row(person, 1);
      person.page.click("#question option:text('Corp')");
      signIn(person);
      person.sees("#path", "/question");
      row(person, 1);
      person.page.keyboard().type("walrus");
      row(person, 2);
      // The helper may see the account by itself, and the button is then gone.
      person.page.waitForSelector("#path:text-is('/'):visible, #message:has-text('Go on')");
      person.page.dispatchEvent("#finish", "click");

      assertThat(String.join("\n", person.linesUpTo("The proof forgets")).replace("\\\"", "'"))
          .contains(
              "{\"select\":\"role=combobox[name='Realm']\",\"value\":\"Corp\"}",
              "{\"fill\":\"role=textbox[name='First pet']\",\"secret\":\"human\"}",
              "+ success: \"role=link[name='My pages']\"")
          .doesNotContain("Unknown user", "Canteen", "walrus");
      person.terminal.send("y");
      assertThat(person.lineWith(site + ": ")).contains("NEEDS-HUMAN", "step 2", "First pet");
      assertThat(machine.root(show).ok()).contains("Corp");
      person.terminal.send("");
      assertThat(person.lineWith("as it was before")).contains("not proved");
      assertThat(person.terminal.process.waitFor()).isEqualTo(3);
    }
    assertThat(app.visitsTo("/session"))
        .map(visit -> visit.field("realm"))
        .containsExactly("Local", "Corp", "Corp");
    assertThat(app.visitsTo("/answer")).map(App.Visit::body).containsExactly("pet=walrus");
    assertThat(machine.root(show).ok()).isEqualTo(before);
  }

  @Test
  void undoingALessonKeepsARuleThatWasAddedSince() throws InterruptedException {
    app.form = STYLE + "<h1>Welcome</h1><p>Sign in</p>" + App.FORM;
    String site = machine.site(profile, app, "");
    try (Person person = new Person(machine, "login " + site + " --teach")) {
      person.typeCode();
      signIn(person);
      person.linesUpTo("The proof forgets");
      app.form = "<p>Closed.";
      person.terminal.send("y");
      person.lineWith(site + ": ");
      machine.root("secure-browser site set " + site + " writes ask", "y\n").ok();
      person.terminal.send("n");
      person.terminal.process.waitFor();
    }
    assertThat(machine.root("cat " + Machine.INSTALL + "/sites.d/" + site + ".json").ok())
        .contains("writes");
  }

  private static void signIn(Person person) {
    row(person, 2);
    person.press("Put in the stored name");
    row(person, 3);
    person.press("Put in the stored password");
    row(person, 4);
  }

  private static void row(Person person, int number) {
    person.click(640, 30 + 50 * number);
  }
}
