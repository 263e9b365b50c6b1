package securebrowser.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import securebrowser.common.Text;
import securebrowser.e2e.rig.Agent;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;

/** A developer's own server, on another port of a signed-in host. */
class PortsTest {
  private static final String SEND_EVERY_WAY =
      """
      async () => { const to = 'TO';
        const frame = document.body.appendChild(Object.assign(document.createElement('iframe'), {src: to + '/frame'}));
        const socket = new WebSocket(to.replace('http', 'ws') + '/socket');
        const worker = new Worker(URL.createObjectURL(new Blob([`fetch('${to}/worker', {credentials: 'include', mode: 'no-cors'}).finally(() => postMessage(0))`])));
        await Promise.all([fetch(to + '/fetch', {credentials: 'include', mode: 'no-cors'}),
          new Promise(done => frame.onload = done), new Promise(done => socket.onclose = done), new Promise(done => worker.onmessage = done)]) }""";
  private static final List<String> WAYS = List.of("/frame", "/socket", "/worker", "/fetch");

  private final Machine machine = Machine.shared();

  @Test
  void otherPortLoadsWithItsOwnCookies_andNeverMeetsTheLogins() {
    try (App site = new App("localhost");
        App own = new App("localhost")) {
      staysApart(site, own, "{}");
    }
  }

  @Test
  void overHttpsToo() {
    try (App site = new App("h" + Text.randomHex(4) + ".localhost", true);
        App own = new App(site.host, true)) {
      site.cookieFlags = "; Path=/; HttpOnly; Secure";
      staysApart(site, own, browserWith("--ignore-certificate-errors \"$@\""));
    }
  }

  @Test
  void aSitesOwnPortsShareItsCookies_asTheyRotateAndEnd() {
    try (App site = new App();
        App api = new App(site.host);
        App own = new App(site.host)) {
      String profile =
          machine.signedIn(
              site, "{}", "'auto_login': false, 'login_origins': ['" + api.origin() + "']");
      String first = site.session;
      String rotate =
          api.on(
              "/rotate",
              visit -> {
                site.session = "S" + Text.randomHex(12);
                site.admit(visit).redirect(site.origin());
              });
      String leave =
          api.on(
              "/leave",
              visit -> visit.with("Set-Cookie", "sid=; Path=/; Max-Age=0").redirect(site.origin()));
      try (Agent agent = machine.agent(profile)) {
        assertThat(agent.open(rotate)).contains("Welcome");
        assertThat(cookiesAt(api, "/rotate")).containsExactly("sid=" + first);
        assertThat(cookiesAt(site, "/")).last().isEqualTo("sid=" + site.session);
        Machine.eventually("the rotation is saved", () -> saved(profile).contains(site.session));
        agent.open(own.origin());
        assertThat(cookiesAt(own, "/")).containsExactly("");
        agent.open(leave);
        assertThat(cookiesAt(site, "/")).last().isEqualTo("");

        // A cookie for the whole domain would go to every port.
        String widen =
            site.on(
                "/widen",
                visit -> visit.with("Set-Cookie", "wide=1; Domain=" + site.host).html("set"));
        agent.open(widen);
        try (App late = new App(site.host)) {
          assertThat(agent.error("browser_navigate", "url", late.origin()))
              .contains(late.origin() + " is refused");
          assertThat(late.visits).isEmpty();
        }
      }
    }
  }

  @Test
  void browserThatDoesNotBindCookiesIsRefusedTheOtherPort() {
    try (App site = new App();
        App own = new App(site.host);
        Agent agent =
            machine.agent(
                machine.signedIn(site, browserWith("\"$@\" --enable-features=None"), ""))) {
      String bounce = site.on("/bounce", visit -> visit.redirect(own.origin()));
      assertThat(agent.error("browser_navigate", "url", bounce))
          .contains(own.origin() + " is refused", "has not shown");
      assertThat(agent.open(site.origin())).contains("Welcome");
      agent.evaluate(
          "() => new Promise(done => new WebSocket('%s').onclose = () => done())"
              .formatted(own.origin().replace("http", "ws")));
      assertThat(own.visits).isEmpty();
    }
  }

  @Test
  void loginComesAndGoesWhileATabIsOnTheOtherPort() {
    try (App site = new App();
        App own = new App(site.host)) {
      String profile = machine.profile("{}");
      String name = machine.site(profile, site, "");
      String page =
          own.on("/mine", visit -> visit.with("Set-Cookie", "sid=mine; Path=/").html("<p>mine"));
      CompletableFuture<Boolean> entered = new CompletableFuture<>();
      own.on(
          "/held",
          visit -> {
            entered.join();
            visit.html("");
          });
      try (Agent agent = machine.agent(profile)) {
        agent.open(page);
        agent.evaluate(
            "() => { fetch('/held').then(() => 'answered', () => 'cut').then(end => document.title = end) }");
        machine.login(name).ok();
        agent.call("browser_snapshot");
        entered.complete(true);
        Machine.eventually(
            "the open request is answered",
            () -> agent.call("secure_read", "what", "page").contains("answered"));
        assertThat(own.visitsTo("/held")).as("Chromium repeats a request that was cut").hasSize(1);
        assertThat(agent.open(site.origin())).contains("Welcome");
        agent.open(page);
        assertThat(saved(profile)).contains(site.session).doesNotContain("mine");
        machine.dev("secure-browser logout " + name).ok();
        assertThat(agent.open(site.origin())).doesNotContain("Welcome");
        assertThat(own.visits).noneMatch(visit -> visit.header("Cookie").contains(site.session));
      }
    }
  }

  private void staysApart(App site, App own, String settings) {
    String theme = "T" + Text.randomHex(12);
    site.on(
        "/session",
        visit -> site.admit(visit).with("Set-Cookie", "theme=" + theme + "; Path=/").redirect("/"));
    String profile = machine.signedIn(site, settings, "'evaluate': 'allow'");
    String planted = "P" + Text.randomHex(12);
    List<String> cookies =
        List.of(
            "theme=; Path=/; Max-Age=0",
            "sid=" + planted + "; Path=/",
            "sid=" + planted + "; Path=/deep",
            "sid=" + planted + "; Path=/deep; Domain=" + site.host);
    for (String path : List.of("/frame", "/socket", "/worker", "/fetch", "/back")) {
      own.on(
          path,
          visit -> {
            cookies.forEach(cookie -> visit.with("Set-Cookie", cookie));
            if (path.equals("/back")) {
              visit.redirect(site.origin() + "/deep");
            } else {
              visit.html("mine");
            }
          });
    }
    site.on("/deep", visit -> visit.html(site.isSignedIn(visit) ? App.HOME : App.FORM));
    String there = site.on("/there", visit -> visit.redirect(own.origin() + "/back"));
    try (Agent agent = machine.agent(profile)) {
      assertThat(agent.open(there)).contains("Welcome");
      assertThat(agent.evaluate("() => document.cookie.includes('theme=T')")).contains("true");
      agent.evaluate(SEND_EVERY_WAY.replace("TO", own.origin()));
      assertThat(WAYS).allMatch(path -> cookiesAt(own, path).equals(List.of("sid=" + planted)));

      agent.open(own.page("/page", "<h1>Mine</h1>"));
      assertThat(agent.evaluate("() => document.cookie == 'sid=" + planted + "'")).contains("true");
      for (String cookie : cookies) {
        agent.evaluate("() => { document.cookie = '" + cookie + "' }");
      }
      agent.evaluate(SEND_EVERY_WAY.replace("TO", site.origin()));
      assertThat(agent.open(site.origin() + "/deep")).contains("Welcome");
    }
    for (String path : List.of("/frame", "/socket", "/worker", "/fetch", "/deep")) {
      assertThat(cookiesAt(site, path))
          .as(path)
          .isNotEmpty()
          .allSatisfy(
              header ->
                  assertThat(header.split("; ", -1))
                      .containsExactlyInAnyOrder("sid=" + site.session, "theme=" + theme));
    }
    assertThat(own.visits)
        .extracting(visit -> visit.header("Cookie"))
        .noneMatch(header -> header.contains(site.session) || header.contains(theme));
    assertThat(saved(profile)).contains(site.session).doesNotContain(planted);
  }

  /** The settings of a profile whose Chromium starts with these arguments. */
  private String browserWith(String arguments) {
    String path = "/usr/local/bin/b" + Text.randomHex(4);
    machine
        .root(
            "install -m 755 /dev/stdin " + path,
            "#!/bin/sh\nexec $(command -v chromium || command -v google-chrome) "
                + arguments
                + "\n")
        .ok();
    return "{'executable': '" + path + "'}";
  }

  private String saved(String profile) {
    return machine
        .root("cat " + Machine.SECRETS_HOME + "/.browser-profiles/" + profile + "/*.json")
        .ok();
  }

  private static List<String> cookiesAt(App app, String path) {
    return app.visitsTo(path).stream().map(visit -> visit.header("Cookie")).toList();
  }
}
