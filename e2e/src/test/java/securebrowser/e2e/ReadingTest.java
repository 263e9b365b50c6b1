package securebrowser.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import securebrowser.common.Text;
import securebrowser.e2e.rig.Agent;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Compact;
import securebrowser.e2e.rig.Machine;
import securebrowser.e2e.rig.Run;

/** A reply shows a page as it is drawn, and tells what it did on the network. */
class ReadingTest {
  private static final String NOTHING = "Nothing on the page changed";
  private static Machine machine;
  private static String profile;
  private static Agent agent;
  private static App app;

  @BeforeAll
  static void start() {
    machine = Machine.shared();
    profile = machine.profile("{}");
    agent = machine.agent(profile);
    app = new App();
    app.on("/saved", visit -> visit.send(204, new byte[0]));
    app.on("/broken", visit -> visit.with("Cache-Control", "no-store").send(500, new byte[9]));
  }

  @AfterAll
  static void stop() {
    if (agent != null) {
      agent.close();
      app.close();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "display:none",
        "visibility:hidden",
        "appearance:none;width:0;height:0",
        "position:absolute;clip:rect(0,0,0,0);pointer-events:none"
      })
  void tickBoxThatItsLabelDrawsShowsItsState(String style) {
    String page =
        open(
            """
            <style>input { %s }</style><label><input type=checkbox><i></i>News</label>
            <input id=on type=checkbox role=switch aria-label=Dark checked disabled><label for=on style=padding:9px></label>
            <input id=small type=radio name=size checked><label for=small>Small</label>
            <input id=large type=radio name=size><label for=large>Large</label>"""
                .formatted(style));
    assertThat(bare(page))
        .containsOnlyOnce("checkbox")
        .contains("switch \"Dark\" [checked] [disabled]", "radio \"Small\" [checked]");
    assertThat(agent.click(Agent.ref(page, "checkbox \"News\"")))
        .contains("checkbox \"News\" [checked]");
    assertThat(agent.click(Agent.ref(page, "radio \"Large\"")))
        .contains("radio \"Large\" [checked]");
    assertThat(agent.call("secure_read", "what", "html")).doesNotContain("aria-checked");
    Compact.assertTrue(agent);
  }

  @Test
  void textBoxThatIsNoFieldShowsItsText() {
    String page =
        open(
            """
            <h1 contenteditable role=textbox aria-label=Title>Notes</h1>
            <div contenteditable role=textbox aria-label=Body>One <b>bold</b><div>Two</div></div>
            <div contenteditable role=textbox aria-label=Chat>Hello <a href=/ann contenteditable=false>Ann</a></div>
            <div contenteditable role=textbox aria-label=Dots style=-webkit-text-security:disc>dotted-words</div>""");
    assertThat(bare(page))
        .contains("textbox \"Title\": Notes", "| One bold\n  | Two", "Hello Ann", "link \"Ann\"")
        .doesNotContain("dotted-words");
    assertThat(agent.call("browser_type", "target", "h1", "text", "Plans")).contains(": Plans");
  }

  @Test
  void nameThatIsShownFindsAControlWithAnIcon() {
    assertThat(
            open(
                """
                <style>.icon::after { content: '\\f112' }</style><button class=icon>Reply </button><button>Reply all</button>
                <button>&#xf064;Send&#xf064; "it" (2/3)</button><label>&#xf002; Find <input></label>"""))
        .contains("button \"Reply\"", "button \"Send \\\"it\\\" (2/3)\"", "textbox \"Find\"");
    for (String target :
        List.of(
            "role=button[name=\"Reply\"]",
            "body >> role=button[name=\"reply\"i] >> nth=0",
            "getByRole('button', { name: 'Reply', exact: true })",
            "getByRole('button', { name: 'send \"it\"' })",
            "role=button[name=\"Send \\\"it\\\" (2/3)\"] >> nth=0",
            "getByText('Send \"it\" (2/3)', { exact: true })",
            "getByLabel('Find', { exact: true })")) {
      assertThat(agent.call("secure_read", "what", "count", "target", target))
          .as(target)
          .contains("Result\n1\n");
    }
    assertThat(agent.call("secure_read", "what", "count", "target", "role=button[name=\"Repl\"]"))
        .contains("Result\n0\n");
  }

  @Test
  void waitSeesTheTextOfEveryFrameThatShows() {
    try (App other = new App()) {
      open(
          "<p hidden>Loading</p><iframe hidden srcdoc=Unseen></iframe><iframe src=%s></iframe>"
              .formatted(
                  other.page(
                      "/frame",
                      "<button onclick=\"setTimeout(() => innerText = 'Ready', 1500)\">Loading</button>")));
      String page = agent.call("browser_wait_for", "text", "Loading");
      assertThat(page).contains("is there");
      assertThat(agent.error("browser_wait_for", "textGone", "Loading", "time", 0.3))
          .contains("300");
      assertThat(agent.call("browser_wait_for", "textGone", "Unseen")).contains("is gone");
      agent.click(Agent.ref(agent.call("browser_snapshot"), "button"));
      assertThat(agent.call("browser_wait_for", "textGone", "Loading")).contains("is gone");
      assertThat(agent.call("browser_snapshot")).contains("button \"Ready\"");
    }
  }

  @Test
  void shellWaitsForATextInAFrameToo() {
    try {
      shell("open " + app.page("/framed", "<iframe srcdoc=Loading></iframe>")).ok();
      shell("wait --text loading").ok();
      assertThat(shell("wait --text Loading --state hidden --timeout 300").failed(1))
          .contains("[timeout]");
      shell("wait --text Absent --state hidden").ok();
    } finally {
      shell("close").ok();
    }
  }

  @Test
  void hostOfAClosedShadowRootIsMarkedAsUnread() {
    String page =
        open(
            """
            <div id=one>Fallback</div><my-box id=two><b>Slotted</b></my-box><div id=three hidden></div><button>Idle</button>
            <script>for (const host of [one, two, three]) host.attachShadow({mode: 'closed'}).innerHTML = '<button>Pay</button>' + (host === two ? '<slot>' : '')</script>""");
    assertThat(page.lines().filter(line -> line.contains("group [unread] [ref="))).hasSize(2);
    assertThat(page).contains("Slotted").doesNotContain("Fallback");
    assertThat(agent.click("button")).contains("[unread] may have").doesNotContain(NOTHING);
  }

  @Test
  void ownTextOfAHostShowsOnlyInASlot() {
    String page =
        open(
            """
            <p><span id=time>2027-01-04</span></p><a href=/><span id=named>Own</span></a><p id=slotted>Kept</p>
            <script>time.attachShadow({mode: 'open'}).append('yesterday'); named.attachShadow({mode: 'open'}).append('Drawn');
            slotted.attachShadow({mode: 'open'}).innerHTML = '<slot></slot> too'</script>""");
    for (String shown :
        List.of(
            page,
            agent.call("secure_read", "what", "text"),
            agent.call("secure_read", "what", "markdown"))) {
      assertThat(shown).contains("yesterday", "Drawn", "Kept").doesNotContain("2027", "Own");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<thead><tr><td><input type=checkbox><th>Name<th>State</thead>",
        "<tr><td><label><input type=checkbox>Select all</label><th>Name<th>State",
        "<thead><tr><td>#<th>Name<th>State</thead>",
        "<tr><td><button>Sort</button><th scope=col>Name<th scope=col>State",
      })
  void headerRowMayHaveAPlainCell(String header) {
    open("<table>" + header + "<tr><td><input type=checkbox checked><td>ann<td>open</table>");
    assertThat(agent.call("secure_read", "what", "table"))
        .contains("\"Name\",\"State\"], \"rows\": [\n[\"[x]\",\"ann\",\"open\"]\n]");
  }

  @Test
  void rowsWithAHeaderOfTheirOwnAreData() {
    open(
        "<table><tr><th>Read<td><input type=checkbox><tr><th>Write<td><input type=checkbox></table>");
    assertThat(agent.call("secure_read", "what", "table")).contains("\"columns\": [\"\",\"\"]");
  }

  @Test
  void actionWaitsForABodyOnlyIfThePageReadsIt() {
    app.on("/endless", visit -> begin(visit, "application/json", "["));
    app.on(
        "/slow",
        visit -> {
          begin(visit, "text/plain", "Late ");
          LockSupport.parkNanos(700_000_000);
          write(visit, "words");
          visit.exchange().close();
        });
    open(
        """
        <button id=unread onclick="fetch('/endless').then(answer => (window.kept = answer, innerText = 'Answered'))">A</button>
        <button id=read onclick="fetch('/slow').then(answer => answer.text()).then(text => innerText = text)">B</button>""");
    assertThat(agent.click("#unread")).contains("Answered").doesNotContain("still working");
    assertThat(agent.click("#read")).contains("Late words");
  }

  @Test
  void writeThatChangesNothingIsToldWithItsStatus() {
    String url =
        app.page(
            "/writes",
            """
            <button id=save onclick="fetch('/saved?draft=1', {method: 'PUT'})">A</button><button id=get onclick="fetch('/saved')">B</button>
            <button id=fail onclick="fetch('/broken', {method: 'POST'})">C</button><form method=post action=/saved><button id=form>D</button></form>""");
    String saved = "Sent: PUT " + app.origin() + "/saved got 204.";
    String failed = "Failed request: POST " + app.origin() + "/broken got 500.";
    agent.open(url);
    assertThat(agent.click("#save")).contains(saved).doesNotContain(NOTHING);
    assertThat(agent.click("#get")).contains(NOTHING);
    assertThat(agent.click("#fail")).contains(failed).doesNotContain(NOTHING, "Sent:");
    assertThat(agent.click("#form")).contains(saved.replace("PUT", "POST"));
    try {
      shell("open " + url).ok();
      assertThat(shell("click '#save' 2>&1").ok()).contains(saved);
      assertThat(shell("click '#fail' 2>&1").ok()).contains(failed).doesNotContain(NOTHING);
    } finally {
      shell("close").ok();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "new EventSource('/stream').onmessage = () => got.innerText = 'Got'",
        "fetch('/stream').then(answer => answer.body.pipeTo(new WritableStream({write: () => got.innerText = 'Got'})))"
      })
  void bodyOfAnOpenStreamIsWhatHasCome(String script) {
    String key = "ghp_" + Text.randomHex(18);
    app.on("/stream", visit -> begin(visit, "text/event-stream", "data: first " + key + "\n\n"));
    open("<p id=got></p><script>" + script + "</script>");
    agent.call("browser_wait_for", "text", "Got");
    assertThat(streamSoFar()).contains("data: first [masked", "has not ended").doesNotContain(key);
    List<App.Visit> streams = app.visitsTo("/stream");
    write(streams.get(streams.size() - 1), "data: second\n\n");
    Machine.eventually("the next event shows", () -> streamSoFar().contains("second"));
    assertThat(streamSoFar()).containsOnlyOnce("first").containsOnlyOnce("second");
  }

  @Test
  void pageOverTheLimitNamesIt_andItsNewCookieIsStillMasked() {
    String token = "T" + Text.randomHex(12);
    // In JSON, each of these characters takes six bytes.
    String page =
        "<title>@</title><a id=a>Link</a><script>document.cookie = 'token=@'; a.href = '/' + '\\x01'.repeat(17 << 20)</script>";
    try (App site = new App();
        Agent patient =
            machine.agent(machine.signedIn(site, "{'navigation_timeout_seconds': 120}", ""))) {
      assertThat(patient.open(site.page("/large", page.replace("@", token))))
          .contains("The action was done", "96 MiB", "Title: [masked: session value]")
          .doesNotContain(token);
      assertThat(patient.open(site.page("/small", "<h1>Small</h1>"))).contains("Small");
    }
  }

  @Test
  void oldTabThatNoLongerLoadsLeavesTheNextNavigationAlone() {
    String own = machine.profile("{}");
    try (Agent replaced = machine.agent(own)) {
      try (App down = new App()) {
        replaced.open(down.page("/old", "<h1>Old</h1>"));
      }
      machine.setting("profiles.d/" + own + ".json", "{\"max_tabs\": 7}");
      String reply =
          replaced.open(
              app.on(
                  "/new",
                  visit -> {
                    LockSupport.parkNanos(300_000_000);
                    visit.html("<h1>New</h1>");
                  }));
      assertThat(reply).contains("was restarted", "heading \"New\"");
    }
  }

  private static Run shell(String words) {
    return machine.dev("secure-browser --profile %s --session %1$s %s".formatted(profile, words));
  }

  private static String streamSoFar() {
    String index =
        Agent.find(agent.call("browser_network_requests", "static", true), "(\\d+)\\. .*/stream");
    return agent.call(
        "browser_network_request", "index", Integer.parseInt(index), "part", "response-body");
  }

  /** Answers, and leaves the response open. */
  private static void begin(App.Visit visit, String type, String start) {
    try {
      visit
          .with("Content-Type", type)
          .with("Cache-Control", "no-store")
          .with("X-Content-Type-Options", "nosniff")
          .exchange()
          .sendResponseHeaders(200, 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    write(visit, start);
  }

  private static void write(App.Visit visit, String text) {
    try {
      visit.exchange().getResponseBody().write(text.getBytes(UTF_8));
      visit.exchange().getResponseBody().flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String open(String html) {
    return agent.open(app.page("/" + Text.randomHex(4), html));
  }

  private static String bare(String reply) {
    return reply.replaceAll(" \\[ref=\\w+]", "");
  }
}
