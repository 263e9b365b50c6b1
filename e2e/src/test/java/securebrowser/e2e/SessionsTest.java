package securebrowser.e2e;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import securebrowser.common.Text;
import securebrowser.e2e.rig.Agent;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;

/** What is carried from a sign-in to the agent's browser, and how it stays current. */
class SessionsTest {
  private static final String DATABASE =
      "await new Promise(done => { const open = indexedDB.open('auth'); open.onupgradeneeded = () => open.result.createObjectStore('s'); open.onsuccess = () => done(open.result) })";

  private final Machine machine = Machine.shared();
  private final String profile = machine.profile("{}");
  private final App app = new App();

  @AfterEach
  void stop() {
    app.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"localStorage", "sessionStorage", "indexedDB", "cookie", "partitioned"})
  void scriptReadableLoginIsCarried_andScriptIsRefused(String place) {
    String write =
        switch (place) {
          case "indexedDB" ->
              "indexedDB.open('empty'); const work = ("
                  + DATABASE
                  + ").transaction('s', 'readwrite'); work.objectStore('s').put(value, 'x'); await new Promise(done => work.oncomplete = done)";
          case "cookie" -> "document.cookie = 'x=' + value";
          case "partitioned" ->
              "document.cookie = 'x=' + value + '; Secure; SameSite=None; Partitioned'";
          default -> place + ".x = value";
        };
    String read =
        switch (place) {
          case "indexedDB" ->
              "(await indexedDB.databases()).some(base => base.name === 'empty') && await new Promise(async done => ("
                  + DATABASE
                  + ").transaction('s').objectStore('s').get('x').onsuccess = event => done(event.target.result))";
          case "cookie", "partitioned" -> "document.cookie.slice(2)";
          default -> place + ".x";
        };
    app.on(
        "/session",
        visit ->
            visit.html(
                "<script type=module>const value = '"
                    + app.session
                    + "'; "
                    + write
                    + "; location = '/'</script>"));
    app.on(
        "/me",
        visit ->
            visit.html(visit.field("x").equals(app.session) ? app.home + app.session : app.form));
    app.page(
        "/",
        "<body><script type=module>document.body.innerHTML = await (await fetch('/me?x=' + ("
            + read
            + "))).text()</script>");
    machine.login(machine.site(profile, app, "")).ok();
    try (Agent agent = machine.agent(profile)) {
      agent.open(app.origin());
      assertThat(
              agent.call("browser_wait_for", "text", "Welcome")
                  + agent.call("browser_snapshot")
                  + agent.call("browser_network_requests"))
          .contains("[masked: session value]")
          .doesNotContain(app.session);
      assertThat(agent.error("browser_evaluate", "function", "() => 1"))
          .contains("refused", "secure_read");
      assertThat(agent.call("secure_read", "what", "text", "target", "h1")).contains("Welcome");
    }
  }

  @Test
  void loginReachesARunningGate_andEndsTheAgentsScript_andLogoutDoesToo() {
    String site = machine.site(profile, app, "");
    try (Agent agent = machine.agent(profile)) {
      assertThat(agent.open(app.origin())).contains("secure_login");
      agent.evaluate("() => { window.planted = localStorage.planted = 'yes' }");
      assertThat(agent.evaluate("() => window.planted")).contains("yes");
      machine.login(site).ok();
      assertThat(agent.call("browser_snapshot")).contains("Welcome", "reopened");
      assertThat(agent.evaluate("() => window.planted ?? localStorage.planted"))
          .contains("undefined");
      assertThat(agent.call("secure_sites")).contains(site, "signed in");
      agent.evaluate("() => { window.planted = 'again' }");
      assertThat(machine.login(site).ok()).endsWith("reused");
      assertThat(agent.evaluate("() => window.planted"))
          .as("a mere confirmation keeps the browser")
          .contains("again");
      machine.dev("secure-browser logout " + site).ok();
      assertThat(agent.call("browser_snapshot")).doesNotContain("Welcome");
      assertThat(machine.dev("secure-browser sites").ok()).containsPattern(site + ".*signed out");
    }
  }

  @Test
  void rotatedSessionIsMaskedAndKept_butNoNewName() {
    String site = machine.site(profile, app, "");
    machine.login(site).ok();
    app.on(
        "/rotate",
        visit -> {
          app.session = "R" + Text.randomHex(12);
          app.admit(visit).with("Set-Cookie", "planted=by-a-page").html("<p>now " + app.session);
        });
    try (Agent agent = machine.agent(profile)) {
      assertThat(agent.open(app.origin() + "/rotate")).contains("now [masked: session value]");
    }
    try (Agent agent = machine.agent(profile)) {
      assertThat(agent.open(app.origin())).contains("Welcome");
      assertThat(agent.evaluate("document.cookie")).doesNotContain("planted");
    }
    assertThat(machine.login(site).ok()).endsWith("reused");
  }

  @Tag("long")
  @Test
  void idleBrowserCloses_andComesBack() {
    try (Agent agent = machine.agent(machine.signedIn(app, "{'idle_seconds': 1}", ""))) {
      agent.open(app.origin());
      Machine.eventually(
          "the browser closes",
          () -> {
            LockSupport.parkNanos(SECONDS.toNanos(3));
            return agent.call("browser_snapshot").matches("(?s).*Welcome.*restarted.*");
          });
    }
  }
}
