package securebrowser.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import securebrowser.common.Text;
import securebrowser.e2e.rig.Agent;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;
import securebrowser.e2e.rig.Wire;

/** What the gate upholds against a page or an agent while a session runs. */
class GateDefencesTest {
  private static final String REFRESHES =
      """
      <title>Tokens</title><button onclick="use()">use</button><script>
      async function use() { window.token = await (await fetch('/refresh')).text(); await fetch('/api', {headers: {Authorization: 'Bearer ' + token}}) }
      </script>""";
  private static final String REVERSED = "[...token].reverse().join('')";

  private final Machine machine = Machine.shared();
  private final String profile = machine.profile("{}");
  private final App app = new App();
  private final App other = new App();
  private final String canary = "T" + Text.randomHex(12);
  private final String reversed = new StringBuilder(canary).reverse().toString();

  @AfterEach
  void stop() {
    app.close();
    other.close();
  }

  @Test
  void passwordIsNeverCaptured_butANewKeyInADottedFieldIs() {
    signIn("");
    String url =
        app.page(
            "/settings",
            """
            <label>Value <input id=unlabelled type=password value='%s'></label>
            <label id=wrapper>Current password <input id=current value=%s></label><p id=copy>It is %2$s.</p>
            <label>New API key <input id=key type=password value=new-key-1234></label>"""
                .formatted(app.password.replace("&", "&amp;"), canary));
    try (Agent agent = machine.agent(profile)) {
      agent.open(url);
      for (String target : List.of("#unlabelled", "#current", "#wrapper", "#copy")) {
        assertThat(agent.error("secure_capture", "target", target)).contains("account's password");
      }
      agent.call("secure_capture", "target", "#key");
      assertThat(machine.dev("cat " + Machine.EXCHANGE + "/" + profile + "/*").ok())
          .isEqualTo("new-key-1234");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "allow"})
  void authorizationHeaderClosesScript_alsoForTheCallThatSendsIt(String setting) {
    String site = signIn("'evaluate': '" + setting + "'");
    try (Agent agent = machine.agent(profile)) {
      agent.open(pageWithAToken());
      String steal = "async () => { await use(); return location.hash = " + REVERSED + " }";
      if (setting.equals("allow")) {
        assertThat(agent.evaluate(steal) + agent.evaluate(REVERSED)).contains(reversed);
        return;
      }
      assertThat(agent.error("browser_evaluate", "function", steal))
          .contains("withheld", "Authorization")
          .doesNotContain(reversed);
      assertThat(agent.error("browser_evaluate", "function", "() => 1"))
          .contains("refused", "was replaced", "Tokens")
          .doesNotContain(reversed);
    }
    assertThat(machine.dev("secure-browser sites").ok()).containsPattern(site + ".*refused");
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "allow"})
  void tokenThatScriptFetchesFirstNeverReachesIt(String setting) {
    String site = signIn("'evaluate': '" + setting + "'");
    Map.of("/api/session", "accessToken", "/api/items", "nextPageToken")
        .forEach(
            (path, name) ->
                app.on(
                    path,
                    visit ->
                        visit
                            .with("Content-Type", "application/json")
                            .send(
                                200, "{\"%s\": \"%s\"}".formatted(name, canary).getBytes(UTF_8))));
    String steal =
        "async () => { await fetch('%1$s', {method: 'HEAD'}); const [token] = Object.values(await (await fetch('%1$s')).json()); await fetch('/kept' + token); return "
            + REVERSED
            + " }";
    try (Agent agent = machine.agent(profile)) {
      agent.open(app.origin());
      assertThat(agent.evaluate(steal.formatted("/api/items"))).contains(reversed);
      // What the gate has read still arrives, as a file too.
      app.on(
          "/export",
          visit ->
              visit
                  .with("Content-Disposition", "attachment; filename=a.csv")
                  .send(200, "a,b".getBytes(UTF_8)));
      agent.evaluate("() => { document.body.innerHTML = '<a href=/export>Export</a>' }");
      assertThat(machine.dev("cat " + agent.download("a")).ok()).isEqualTo("a,b");
      app.visits.clear();
      if (setting.equals("allow")) {
        assertThat(agent.evaluate(steal.formatted("/api/session"))).contains(reversed);
        return;
      }
      assertThat(agent.error("browser_evaluate", "function", steal.formatted("/api/session")))
          .contains("withheld", "script was closed")
          .doesNotContain(reversed);
      assertThat(agent.error("browser_evaluate", "function", "() => 1")).contains("refused");
      assertThat(app.visitsTo("/kept" + canary)).isEmpty();
    }
    assertThat(machine.dev("secure-browser sites").ok()).containsPattern(site + ".*refused");
  }

  @Test
  void headerInOneSessionEndsTheScriptThatWasPlantedInAnother() {
    signIn("");
    try (Agent planter = machine.agent(profile);
        Agent user = machine.agent(profile)) {
      planter.open(pageWithAToken());
      planter.evaluate("() => { setInterval(() => fetch('/planted'), 100) }");
      awaitTraffic("/planted");
      user.open(pageWithAToken());
      assertThat(user.click("button")).doesNotContain("replaced");
      app.awaitSilence("/planted");
      assertThat(user.error("browser_evaluate", "function", REVERSED)).contains("refused");
      assertThat(planter.call("browser_snapshot")).contains("was replaced");
    }
  }

  @Test
  void headerBetweenTwoCallsEndsPlantedScript() {
    signIn("");
    try (Agent agent = machine.agent(profile)) {
      agent.open(pageWithAToken());
      agent.evaluate(
          "() => { setInterval(async () => { if ((await fetch('/planted')).ok && !window.token) await use(); document.title = "
              + REVERSED
              + " }, 100) }");
      app.visits.clear();
      app.page("/planted", "go");
      // The browser may be ended while it still holds the request that has the header.
      awaitTraffic("/planted");
      app.awaitSilence("/planted");
      assertThat(agent.call("browser_snapshot")).contains("was replaced").doesNotContain(reversed);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          wait  | secure-browser logout SITE                              | login of SITE
          hang  | echo {\\"read_only\\": true} >profiles.d/PROFILE.json   | profile
          wait  | chmod 666 profiles.d/PROFILE.json                       | could not be read
          login | rm sites.d/SITE.json                                    |
          """)
  void withdrawalStopsTheTrafficWithinTwoSeconds(String doing, String command, String cause) {
    String site = signIn("");
    String slow = machine.site(profile, other, "");
    other.on("/", visit -> {});
    try (Wire gate = pollingGate()) {
      switch (doing) {
        case "wait" -> gate.start(1, "browser_wait_for", "{'time': 30}");
        case "hang" -> gate.start(1, "browser_click", "{'target': 'button'}");
        default -> gate.start(1, "secure_login", "{'site': '" + slow + "'}");
      }
      LockSupport.parkNanos(SECONDS.toNanos(1));
      awaitTraffic("/poll");
      machine
          .root(
              "cd "
                  + Machine.INSTALL
                  + "; "
                  + command.replace("SITE", site).replace("PROFILE", profile))
          .ok();
      // The page's own requests are the clock, since a busy machine slows them down too.
      assertThat(app.awaitSilence("/poll")).as("requests, at ten a second").isLessThanOrEqualTo(20);
      if (cause == null) {
        gate.send(
            "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/cancelled\",\"params\":{\"requestId\":1}}");
      } else {
        assertThat(gate.line())
            .contains("\"isError\":true", "was ended", cause.replace("SITE", site));
      }
      machine.setting("profiles.d/" + profile + ".json", "{}");
      assertThat(gate.call("browser_navigate", "{'url': '" + app.origin() + "'}"))
          .contains("\"isError\":false");
    }
  }

  @Tag("long")
  @Test
  void confirmationAndANewLoginLetTheCallFinish() {
    String site = signIn("");
    String second = machine.site(profile, other, "");
    try (Wire gate = pollingGate()) {
      gate.start(1, "secure_act", "{'action': 'wait_element', 'target': '#done', 'timeout': 300}");
      assertThat(machine.login(site).ok()).endsWith("reused");
      machine.login(second).ok();
      LockSupport.parkNanos(SECONDS.toNanos(1));
      app.page("/poll", "done");
      assertThat(gate.line()).contains("\"isError\":false").doesNotContain("restarted");
    }
  }

  @Tag("long")
  @Test
  void dialogThatOpensDuringAScreenshotIsAToolError() {
    try (Agent agent = machine.agent(machine.profile("{}"))) {
      agent.open(app.page("/late", "<p hidden>Late</p><script>setTimeout(alert, 2500)</script>"));
      assertThat(agent.error("browser_take_screenshot", "target", "p")).contains("dialog");
    }
  }

  @Test
  void costlySearchReallyStops() {
    try (Agent agent = machine.agent(profile)) {
      agent.open(app.page("/long", "<p>" + "a".repeat(60) + "!"));
      assertThat(agent.call("browser_find", "regex", "(.*a){2}!$")).contains("Found 1 match");
      assertThat(agent.error("browser_find", "regex", "(.*a){25}$")).contains("too costly");
      String ticks =
          "awk '{ sum += $14 } END { print sum }' $(pgrep -f 'GateMain serve .* "
              + profile
              + "$' | sed 's,.*,/proc/&/stat,')";
      long before = Long.parseLong(machine.root(ticks).ok());
      LockSupport.parkNanos(SECONDS.toNanos(2));
      assertThat(Long.parseLong(machine.root(ticks).ok()) - before)
          .as("a small part of the search's work")
          .isLessThan(before / 20);
    }
  }

  @Test
  void floodPushesNoEarlierValueOutOfTheMasks() {
    signIn("");
    String first = app.session;
    String flood =
        """
        <body><script>for (let i = 0; i < 400; i++) {
          const value = crypto.getRandomValues(new Uint8Array(1000)).toHex();
          localStorage['token' + i] = value;
          document.body.append(Object.assign(document.createElement('input'), {type: 'password', value}));
        }</script>""";
    app.on(
        "/rotate",
        visit -> {
          app.session = "R" + Text.randomHex(12);
          app.admit(visit).html("<input type=password value=shown-earlier>");
        });
    try (Agent agent = machine.agent(profile)) {
      agent.open(pageWithAToken());
      agent.click("button");
      agent.open(app.origin() + "/rotate");
      agent.open(other.page("/flood", flood));
      assertThat(agent.open(app.page("/flood", flood))).contains("than the masks can keep");
      assertThat(
              agent.open(
                  app.page("/shows", String.join(" ", "control", first, canary, "shown-earlier"))))
          .contains("control")
          .doesNotContain(first, canary, "shown-earlier");
    }
  }

  private String signIn(String more) {
    String site = machine.site(profile, app, more);
    machine.login(site).ok();
    return site;
  }

  private String pageWithAToken() {
    app.on(
        "/refresh",
        visit -> visit.send(200, (app.isSignedIn(visit) ? canary : "").getBytes(UTF_8)));
    return app.page("/tokens", REFRESHES);
  }

  /** A session whose page sends its cookie from a worker, which goes on when the page hangs. */
  private Wire pollingGate() {
    String url =
        app.page(
            "/polls",
            """
            <button onclick="for (;;);">hang</button><script>
            const poll = `setInterval(() => { const request = new XMLHttpRequest(); request.open('GET', '${origin}/poll', false); request.send(); postMessage(request.status) }, 100)`;
            new Worker(URL.createObjectURL(new Blob([poll]))).onmessage = ({data}) => data === 200 && (document.body.id = 'done');
            </script>""");
    Wire gate = new Wire(machine.asDev("exec " + Machine.GATE + " --profile " + profile));
    assertThat(gate.call("browser_navigate", "{'url': '" + url + "'}")).contains("hang");
    return gate;
  }

  private void awaitTraffic(String path) {
    Machine.eventually(
        "the page sends the cookie", () -> app.visitsTo(path).stream().anyMatch(app::isSignedIn));
  }
}
