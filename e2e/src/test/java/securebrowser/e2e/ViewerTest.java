package securebrowser.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.ElementHandle;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.FilePayload;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;
import securebrowser.e2e.rig.Agent;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;
import securebrowser.e2e.rig.Person;

/** What an ordinary page needs of a browser, in the hand-off and in a take-over alike. */
class ViewerTest {
  private static final String FRAME =
      """
      <body style=margin:0><select name=inner style="width:100%;height:40px" onchange="fetch('/told', {method: 'POST', body: 'inner=' + value})"><option>One<option>Two</select>
      <button style="width:100%;height:50px" onclick="confirm('From the frame')">Ask</button>""";

  private final Machine machine = Machine.shared();
  private final String profile = machine.profile("{}");
  private final App app = new App();
  private final App other = new App();

  @BeforeEach
  void serve() {
    app.form = Machine.resource("ordinary.html").replace("FRAME", other.page("/frame", FRAME));
    // A page that was reloaded says so in its address.
    app.page(
        "/wrong",
        "<h1>Wrong</h1><script>performance.getEntriesByType('navigation')[0].type === 'reload' && history.replaceState(0, '', '?again')</script>");
    app.page("/pop-up", "<title>Popped up</title><h1>Pop-up</h1>");
    app.page("/told", "");
    other.page("/told", "");
  }

  @AfterEach
  void stop() {
    app.close();
    other.close();
  }

  @Test
  void inTheHandOff() {
    try (Person person = handOff(false)) {
      useThePage(person, "hand-off");
    }
  }

  @ResourceLock(Machine.LIVE_VIEW)
  @Test
  void inATakeOver() {
    try (Agent agent = machine.agent(profile);
        Person person = new Person(machine, "watch")) {
      agent.open(app.origin());
      person.typeCode();
      person.choose(profile);
      person.press("Take over");
      useThePage(person, "take-over");
      person.press("Hand back");
      person.sees("#hint", "Watching only");
      assertThat(agent.error("browser_press_key", "key", "Enter"))
          .contains("a person has used this browser");
      assertThat(agent.call("browser_snapshot")).contains("heading \"Wrong\"");
    }
  }

  @Tag("long")
  @Test
  void onAPhone() {
    try (Person person = handOff(true)) {
      Page page = person.page;
      double width = page.waitForSelector("#screen").boundingBox().width;
      assertThat(width).as("it starts zoomed in").isGreaterThan(800);
      assertThat(page.getAttribute("#keys", "inputmode")).isEqualTo("none");
      person.click(640, 320);
      page.waitForSelector("#keys[inputmode=text]:focus");
      page.keyboard().insertText("word");
      told("typed=word");
      page.evaluate(
          "document.getElementById('keys').dispatchEvent(new InputEvent('beforeinput', {inputType: 'deleteContentBackward'}))");
      told("typed=wor");
      person.screenshot("page");
      person.click(640, 70);
      person.sees("#question", "Quince");
      person.screenshot("select");
      person.press("Cancel");
      person.click(640, 270);
      person.sees("#question", "says");
      person.screenshot("alert");
      for (String question : List.of("Sure?", "Name?")) {
        person.press("OK");
        person.sees("#question", question);
      }
      person.press("Cancel");
      told("prompt=null");
      page.waitForSelector("#screen.live");
      CDPSession touch = page.context().newCDPSession(page);
      for (String step :
          List.of("touchStart 500", "touchMove 450", "touchMove 300", "touchEnd 0")) {
        String[] words = step.split(" ", -1);
        String points = words[1].equals("0") ? "" : "{x: 40, y: " + words[1] + "}";
        send(
            touch,
            "Input.dispatchTouchEvent",
            "{type: " + words[0] + ", touchPoints: [" + points + "]}");
      }
      told("scrolled=true");
      person.press("Fit");
      assertThat(page.locator("#screen").boundingBox().width).isLessThan(390);
      person.screenshot("fit");
    }
  }

  private Person handOff(boolean phone) {
    String site = machine.site(profile, app, "'secrets': 'human'");
    Person person = new Person(machine, "login " + site + " --human", phone);
    person.typeCode();
    return person;
  }

  private void useThePage(Person person, String name) {
    pickers(person, name);
    dialogs(person, name);
    keys(person);
    historyAndTabs(person, name);
  }

  private void pickers(Person person, String name) {
    Page page = person.page;
    person.click(640, 70);
    assertThat(person.sees("#question", "Quince")).contains(app.origin(), "Fruit", "<b>Quince");
    assertThat(page.isDisabled("#question option:text('Durian')")).isTrue();
    person.screenshot(name + "-select");
    page.keyboard().press("ArrowDown");
    page.keyboard().press("Enter");
    told("fruit=<b>Quince");

    person.click(640, 470);
    assertThat(person.sees("#question", "Two")).contains(other.origin());
    page.click("#question option:text('Two')");
    Machine.eventually(
        "the frame hears",
        () -> other.visitsTo("/told").stream().anyMatch(visit -> visit.body().equals("inner=Two")));

    person.click(826, 120);
    page.fill("#question [type=date]", "2031-02-03");
    person.screenshot(name + "-date");
    person.press("OK");
    told("day=2031-02-03");

    person.click(640, 170);
    page.fill("#question [type=color]", "#123456");
    person.press("OK");
    told("colour=#123456");

    person.click(480, 220);
    page.setInputFiles(
        "#question [type=file]", new FilePayload("big", "", new byte[(10 << 20) + 1]));
    person.press("OK");
    person.sees("#remark", "10 MiB");
    person.screenshot(name + "-file");
    page.setInputFiles(
        "#question [type=file]", new FilePayload("a.txt", "text/plain", " é".getBytes(UTF_8)));
    person.press("OK");
    told("file=a.txt é");
  }

  private void dialogs(Person person, String name) {
    person.click(640, 270);
    assertThat(person.sees("#question", "injected"))
        .startsWith(app.origin() + " says")
        .contains("<img src=x id=injected>");
    person.page.keyboard().press("Enter");
    person.sees("#question", "Sure?");
    person.page.reload();
    person.sees("#question", "Sure?");
    person.screenshot(name + "-confirm");
    person.press("Cancel");
    person.sees("#question", "Name?");
    assertThat(person.page.inputValue("#question input")).isEqualTo("ann");
    person.page.fill("#question input", "bob");
    person.press("OK");
    told("confirm=false");
    told("prompt=bob");

    person.click(640, 520);
    assertThat(person.sees("#question", "From the frame")).startsWith(other.origin());
    person.page.keyboard().press("Escape");
  }

  private void keys(Person person) {
    Page page = person.page;
    person.click(640, 320);
    CDPSession input = page.context().newCDPSession(page);
    page.keyboard().type("caf");
    send(
        input,
        "Input.dispatchKeyEvent",
        "{type: rawKeyDown, key: Dead, code: Quote, windowsVirtualKeyCode: 229}");
    for (List<String> composed :
        List.of(List.of("´", "é"), List.of("にほ", "日本"), List.of("x", ""))) {
      send(
          input,
          "Input.imeSetComposition",
          "{text: '" + composed.get(0) + "', selectionStart: 1, selectionEnd: 1}");
      send(input, "Input.insertText", "{text: '" + composed.get(1) + "'}");
    }
    page.keyboard().insertText("🙂");
    page.keyboard().type("!");
    told("typed=café日本🙂!");
    String paste =
        "origin => import('./connection.js').then(({send}) => send({type: 'paste', text: origin, origin}))";
    page.evaluate(paste, other.origin());
    if (page.isVisible("#release")) {
      // A take-over also drops the input that waits behind a refusal.
      person.sees("#notice", "did not reach the page");
    }
    page.evaluate(paste, app.origin());
    told("typed=café日本🙂!" + app.origin());
    copyAndPaste(person);
    page.keyboard().press("Shift+Escape");
    assertThat(page.getAttribute(":focus-visible", "aria-label")).isEqualTo("Reload");
  }

  private void copyAndPaste(Person person) {
    Page page = person.page;
    page.context().grantPermissions(List.of("clipboard-read", "clipboard-write"));
    page.keyboard().press("Control+a");
    page.keyboard().type("492817");
    told("typed=492817");
    page.keyboard().press("Control+a");
    page.keyboard().press("Control+c");
    Machine.eventually(
        "the person's clipboard has the text",
        () -> "492817".equals(page.evaluate("navigator.clipboard.readText()")));
    person.click(460, 580);
    page.keyboard().press("Control+v");
    told("boxes=4,9,2,8,1,7");
  }

  private void historyAndTabs(Person person, String name) {
    Page page = person.page;
    person.click(500, 370);
    person.sees("#path", "/wrong?why=not");
    page.waitForSelector("#back[aria-disabled=false]");
    person.press("Reload");
    person.sees("#path", "/wrong?again");
    assertThat(app.visitsTo("/wrong")).hasSize(2);
    person.press("Back");
    page.waitForSelector("#path:text-is('/')");
    person.press("Forward");
    person.sees("#path", "/wrong");
    person.press("Back");
    page.waitForSelector("#path:text-is('/')");
    page.waitForSelector("#forward[aria-disabled=false]");

    person.click(640, 420);
    person.sees("#tabs [aria-current=true]", "Popped up");
    person.sees("#path", "/pop-up");
    page.waitForSelector("#screen");
    person.screenshot(name + "-tabs");
    // If the row of tabs went for a moment, the picture would move under a click.
    page.evaluate(
        "window.gaps = 0; new MutationObserver(() => gaps += tabs.hidden).observe(tabs, {attributes: true})");
    person.press("Ordinary");
    page.waitForSelector("#path:text-is('/')");
    ElementHandle unchanged = page.waitForSelector("#tabs [aria-current=false]:text('Popped up')");
    person.click(500, 370);
    person.sees("#path", "/wrong");
    page.waitForSelector("#back[aria-disabled=false]");
    assertThat(page.evaluate("gaps")).isEqualTo(0);
    assertThat(unchanged.isVisible()).as("a button that is replaced loses its click").isTrue();
    person.press("Close Popped up");
    person.seesNo("#tabs");
    assertThat(page.locator("#injected").count()).isZero();
  }

  private static void send(CDPSession session, String method, String params) {
    session.send(method, JsonParser.parseString(params).getAsJsonObject());
  }

  private void told(String what) {
    Machine.eventually(
        "the page is told " + what,
        () -> app.visitsTo("/told").stream().anyMatch(visit -> visit.body().equals(what)));
  }
}
