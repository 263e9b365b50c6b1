package securebrowser.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.Future;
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
import securebrowser.e2e.rig.Approver;
import securebrowser.e2e.rig.Machine;
import securebrowser.e2e.rig.Part;
import securebrowser.e2e.rig.Run;

/** The sessions of one gate use one Node and one Chromium, and neither see nor harm each other. */
class SharingTest {
  private static final String WORKER =
      """
      let kept = '';
      const answer = (data, port) => port.postMessage(kept += data);
      onconnect = ({ports: [port]}) => port.onmessage = ({data}) => answer(data, port);
      onmessage = ({data, source}) => answer(data, source);""";
  // Adds a text to each place, and tells what the place then holds.
  private static final String STORES =
      """
      <a href=/file download=canary.txt>file</a><script>
      const ask = (to, from, text) => new Promise(end => { from.onmessage = ({data}) => end(data); to.postMessage(text); });
      async function add(text) {
        if (text) {
          document.cookie = localStorage.kept = text;
          await caches.open(text);
          await new Promise(end => indexedDB.open(text).onsuccess = end);
        }
        const {port} = window.shared = new SharedWorker('/worker');
        const {serviceWorker} = navigator;
        await serviceWorker.register('/worker');
        return Object.entries({
          cookie: document.cookie,
          local: localStorage.kept,
          caches: await caches.keys(),
          databases: (await indexedDB.databases()).map(each => each.name),
          http: await (await fetch('/cached', {headers: {text}})).text(),
          shared: await ask(port, port, text),
          service: await ask((await serviceWorker.ready).active, serviceWorker, text),
        }).map(([place, value]) => `${place}=${value ?? ''};`).join('');
      }</script>""";
  private static final String EMPTY = "cookie=;local=;caches=;databases=;http=;shared=;service=;";
  private static final String FLOOD = "for (let i = 0; i < 3200; i++) fetch('/never?' + i)";

  private static Machine machine;

  @AutoClose private final App app = new App();
  private final String canary = "canary" + Text.randomHex(2);

  // An approver hears of every session on its system.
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
  void sessionsShareNoStorageCacheWorkerOrDownload_andGetNoPermission() {
    app.on(
        "/worker",
        visit -> visit.with("Content-Type", "text/javascript").send(200, WORKER.getBytes(UTF_8)));
    app.on(
        "/cached",
        visit ->
            visit
                .with("Cache-Control", "max-age=600")
                .send(200, visit.header("text").getBytes(UTF_8)));
    app.page("/file", canary);
    String url = app.page("/stores", STORES);
    String profile = machine.profile("{}");
    try (Agent first = machine.agent(profile);
        Agent second = machine.agent(profile)) {
      first.open(url);
      second.open(url);
      assertThat(Part.NODE.ofGate(profile)).hasSize(1);
      first.evaluate("() => add('" + canary + "')");
      assertThat(first.download("a")).endsWith("canary.txt");
      assertThat(first.evaluate("() => add('')")).contains(EMPTY.replace("=", "=" + canary));
      assertThat(second.evaluate("() => add('')")).contains(EMPTY).doesNotContain("canary");
      assertThat(second.error("secure_act", "action", "wait_download", "timeout", 1))
          .doesNotContain("canary");

      assertThat(first.evaluate("() => Notification.requestPermission()")).contains("denied");
      assertThat(second.evaluate("() => Notification.permission")).doesNotContain("granted");
    }
  }

  /** The browser holds the POST, and the session's own relay the WebSocket. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "() => fetch('/deploy', {method: 'POST'}).catch(() => {}).then(() => 'ended')",
        "() => new Promise(end => new WebSocket('/deploy').onclose = () => end('ended'))"
      })
  void heldRequestAndApprovalAreOneSessions_inTheBrowserAndInItsRelay(String send)
      throws Exception {
    String profile = machine.signedIn(app, "{}", "'writes': 'ask'");
    try (Agent first = machine.agent(profile);
        Agent second = machine.agent(profile);
        Approver person = new Approver(machine)) {
      first.open(app.origin());
      second.open(app.origin());
      assertThat(Part.NODE.ofGate(profile)).hasSize(1);
      Future<String> approved = Threads.submit("first", () -> first.evaluate(send));
      String asker = Agent.find(person.question(), "Session \\| (\\d+)");
      assertThat(second.call("browser_snapshot")).contains("Welcome").doesNotContain("/deploy");
      person.type("a");
      assertThat(approved.get()).contains("ended");
      first.evaluate(send);
      assertThat(app.visitsTo("/deploy")).hasSize(2);

      var refused =
          Threads.submit("second", () -> second.result("browser_evaluate", "function", send));
      assertThat(Agent.find(person.question(), "Session \\| (\\d+)")).isNotEqualTo(asker);
      person.type("n");
      assertThat(refused.get().toString()).contains("refused by a person");
      assertThat(app.visitsTo("/deploy")).hasSize(2);
    }
  }

  @Test
  void requestOfNoSessionIsRefused_andNoContextPushesOutAnothersObjects() {
    DriverTest.passes(machine, "hub.js");
  }

  @Test
  void badPageCostsOnlyItsTab_whenItHangs() {
    costsOnlyItsTab(
        "{'navigation_timeout_seconds': 8, 'action_timeout_seconds': 2}",
        "for (;;);",
        "stopped answering");
  }

  @Test
  void badPageCostsOnlyItsTab_whenItCrashes() {
    costsOnlyItsTab("{}", BadPagesTest.CRASH, "crashed");
  }

  @Test
  void badPageCostsOnlyItsTab_whenItFloods() {
    app.on("/never", visit -> {});
    costsOnlyItsTab("{}", FLOOD, "waiting at once");
  }

  /** Only a site's requests are held, and Chromium spells out each zero in six characters. */
  @Test
  @Tag("long")
  void pageThatFillsThePipeCostsOnlyItsTab() {
    app.on("/up", visit -> {});
    String profile = machine.signedIn(app, "{'navigation_timeout_seconds': 120}", "");
    String uploads =
        "const body = new Blob([new Uint8Array(5e6)]); for (let i = 0; i < 60; i++) fetch('/up', {method: 'POST', body})";
    costsOnlyItsTabIn(profile, uploads, "waiting at once");
  }

  /** As many bytes, in a pipe that is as full, but three at a time. */
  @Test
  @Tag("long")
  void pageThatUploadsMuchIsNoFlood() {
    app.page("/up", "");
    String uploads =
        """
        <script>const body = new Blob([new Uint8Array(5e6)]);
        for (let lane = 0; lane < 3; lane++) (async () => {
          for (let i = 0; i < 10; i++) await fetch('/up', {method: 'POST', body});
        })()</script><h1>Uploads</h1>""";
    try (Agent agent =
        machine.agent(machine.signedIn(app, "{'navigation_timeout_seconds': 120}", ""))) {
      String replies = agent.open(app.page("/uploads", uploads));
      for (int count : List.of(10, 20, 30)) {
        Machine.eventually(count + " uploads arrive", () -> app.visitsTo("/up").size() >= count);
      }
      assertThat(replies + agent.call("browser_snapshot"))
          .contains("Uploads")
          .doesNotContain("waiting at once");
    }
  }

  @Test
  void eventThatIsTooLargeToReadEndsOnlyItsSession_andTheBrowserServesTheNext() {
    String profile = machine.profile("{'navigation_timeout_seconds': 120}");
    try (Agent loud = machine.agent(profile);
        Agent other = machine.agent(profile)) {
      writeDraft(other, app);
      loud.open(app.page("/ok", "<h1>Fine"));
      assertThat(
              loud.error("browser_evaluate", "function", "() => console.log('€'.repeat(44 << 20))"))
          .contains("withheld", "may have run");
      assertThat(loud.open(app.origin() + "/ok")).contains("Fine", "ended unexpectedly");
      assertThat(draftOf(other)).contains(canary);
      assertThat(Part.NODE.ofGate(profile)).hasSize(1);
    }
  }

  @Test
  void formThatHasArrivedMayHaveRun_whenTheNetworkProcessDies() throws Exception {
    app.on("/order", visit -> {});
    String profile = machine.signedIn(app, "{}", "");
    try (Agent agent = machine.agent(profile)) {
      agent.open(app.page("/form", "<form method=post action=/order><button>go</button></form>"));
      Future<String> click =
          Threads.submit("click", () -> agent.error("browser_click", "target", "button"));
      Machine.eventually("the form arrives", () -> !app.visitsTo("/order").isEmpty());
      String children =
          Part.CHROMIUMS_CHILD.ofGate(profile).stream()
              .map(child -> "" + child.pid())
              .collect(joining(" "));
      long network =
          Long.parseLong(
              Agent.find(
                  Run.of(List.of("ps", "-ww", "-o", "pid,args", "-p", children), "").ok(),
                  "(?m)^ *(\\d+) .*NetworkService"));
      Part.signal("KILL", ProcessHandle.of(network).orElseThrow());
      assertThat(click.get()).contains("may have run");
      assertThat(agent.open(app.origin())).contains("Welcome");
      assertThat(app.visitsTo("/order")).hasSize(1);
    }
  }

  @Test
  void newSessionGetsAnUpdatedChromium_whileAnOldOneGoesOn() {
    String install =
        ". "
            + Machine.INSTALL
            + "/install.env; printf '#!/bin/sh\\nexec %s \"$@\"\\n' \"$BROWSER\" | install /dev/stdin /usr/local/bin/own-chromium";
    machine.root(install).ok();
    String profile = machine.profile("{'executable': '/usr/local/bin/own-chromium'}");
    try (Agent old = machine.agent(profile);
        Agent next = machine.agent(profile)) {
      writeDraft(old, app);
      machine.root(install).ok();
      next.call("browser_snapshot");
      assertThat(Part.NODE.ofGate(profile)).hasSize(2);
      assertThat(draftOf(old)).contains(canary);
    }
  }

  @Test
  void callThatFailsBeforeItsBrowserStarts_letsChromiumGoIdle() {
    String profile = machine.profile("{'idle_seconds': 3}");
    try (Agent agent = machine.agent(profile)) {
      agent.error("browser_navigate", "url", "file:///etc/hostname");
      Machine.eventually("a browser starts", () -> !Part.LAUNCHERS_SUDO.ofGate(profile).isEmpty());
      Machine.eventually("it ends", () -> Part.LAUNCHERS_SUDO.ofGate(profile).isEmpty());
    }
  }

  private void costsOnlyItsTab(String settings, String script, String told) {
    costsOnlyItsTabIn(machine.profile(settings), script, told);
  }

  private void costsOnlyItsTabIn(String profile, String script, String told) {
    try (App elsewhere = new App();
        Agent agent = machine.agent(profile);
        Agent other = machine.agent(profile)) {
      writeDraft(other, app);
      writeDraft(agent, elsewhere);
      assertThat(Part.NODE.ofGate(profile)).hasSize(1);
      agent.call(
          "browser_tabs",
          "action",
          "new",
          "url",
          app.page("/bad", "<button onclick=\"" + script + "\">go</button>"));
      StringBuilder replies =
          new StringBuilder().append(agent.result("browser_click", "target", "button"));
      Machine.eventually(
          "the agent is told: " + told,
          () ->
              replies.indexOf(told) >= 0
                  || replies.append(agent.result("browser_snapshot")).indexOf(told) >= 0);
      assertThat(draftOf(other)).contains(canary).doesNotContain("crashed");
      agent.call("browser_tabs", "action", "select", "index", 0);
      assertThat(draftOf(agent)).contains(canary);
    }
  }

  private void writeDraft(Agent agent, App at) {
    agent.open(at.page("/draft", "<input>"));
    agent.call("browser_type", "target", "input", "text", canary);
  }

  private static String draftOf(Agent agent) {
    return agent.call("secure_read", "what", "value", "target", "input");
  }
}
