package securebrowser.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import securebrowser.common.Text;
import securebrowser.common.Threads;
import securebrowser.e2e.rig.Agent;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;
import securebrowser.e2e.rig.Run;

/** What a sign-in keeps from the agent: other hosts' state, bearer tokens and the X cookie. */
class SignInDefencesTest {
  private static final String CALL =
      "fetch('/refresh').then(reply => reply.text()).then(token => fetch('/data', {headers: {Authorization: 'Bearer ' + token}}))";

  private final Machine machine = Machine.shared();
  private final String profile = machine.profile("{}");
  private final String parent = "corp" + Text.randomHex(4) + ".localhost";
  private final App wiki = new App("wiki." + parent);
  private final App sso = new App("sso." + parent);
  private final App api = new App("api." + parent);
  private final String canary = "C" + Text.randomHex(12);

  @AfterEach
  void stop() {
    List.of(wiki, sso, api).forEach(App::close);
  }

  @Test
  void stateOfAHostOnTheWay_staysBehind() {
    String forAll = "; Path=/; Domain=" + parent;
    passThroughSso("own=" + canary + "; HttpOnly", "wide=" + canary + forAll + "; HttpOnly");
    // The proof's own load of the page picks this one up.
    wiki.home = App.HOME + "<img src=" + sso.origin() + "/pixel>";
    sso.on("/pixel", visit -> visit.with("Set-Cookie", "pixel=" + canary + forAll).html(""));
    wiki.cookieFlags = forAll + "; HttpOnly";
    String site = machine.site(profile, wiki, "");

    machine.login(site).ok();
    assertThat(sso.visitsTo("/pixel").get(0).header("Cookie"))
        .as("the sign-in's browser held them")
        .contains("own=" + canary, "wide=" + canary, "script=" + canary);
    assertThat(saved()).contains(wiki.session).doesNotContain(canary);
    assertThat(machine.row(site).path("carried")).map(JsonNode::asText).containsExactly(parent);

    // The next sign-in begins with what was kept back, and no response sets it again.
    wiki.session = "S" + Text.randomHex(12);
    wiki.on("/session", visit -> wiki.admit(visit).redirect("/"));
    assertThat(machine.login(site).ok()).endsWith("session saved");
    assertThat(wiki.visitsTo("/session").get(1).header("Cookie")).contains("wide=" + canary);
    assertThat(saved()).contains(wiki.session).doesNotContain(canary);

    try (Agent agent = machine.agent(profile)) {
      agent.open(wiki.page("/peek", "<h1>Peek</h1>"));
    }
    assertThat(wiki.visitsTo("/peek").get(0).header("Cookie"))
        .contains(wiki.session)
        .doesNotContain(canary);
  }

  @Test
  void parentDomainCookieThatTheSiteNeeds_isCarriedWithoutItsHostsOwn() {
    passThroughSso(
        "own=" + canary + "; HttpOnly",
        "sid=" + wiki.session + "; Path=/; HttpOnly; Domain=" + parent);
    wiki.on("/session", visit -> visit.redirect(sso.origin() + "/hop"));
    String site = machine.site(profile, wiki, "");
    machine.login(site).ok();
    assertThat(saved()).contains(wiki.session).doesNotContain("\"own\"");
    assertThat(machine.row(site).path("carried")).map(JsonNode::asText).containsExactly(parent);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void hostThatRefusesThePagesData_isCarried_andListed(boolean refusalIsReadable) {
    passThroughSso("own=" + canary + "; HttpOnly");
    wiki.on("/session", visit -> wiki.admit(visit).redirect(api.origin() + "/hop"));
    api.on("/hop", visit -> api.admit(visit).redirect(sso.origin() + "/hop"));
    api.on(
        "/data",
        visit -> {
          if (api.isSignedIn(visit) || refusalIsReadable) {
            visit
                .with("Access-Control-Allow-Origin", wiki.origin())
                .with("Access-Control-Allow-Credentials", "true");
          }
          visit.send(api.isSignedIn(visit) ? 200 : 404, "{}".getBytes(UTF_8));
        });
    wiki.home =
        App.HOME + "<script>fetch('" + api.origin() + "/data', {credentials: 'include'})</script>";
    String site = machine.site(profile, wiki, "");

    machine.login(site).ok();
    assertThat(saved()).contains(wiki.session, api.session).doesNotContain(canary);
    assertThat(machine.row(site).path("carried")).map(JsonNode::asText).containsExactly(api.host);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"page", "page, later", "frame", "worker", "service worker", "shared worker"})
  void authorizationHeader_closesScript_thoughNothingStoredIsReadable(String sender) {
    serveTokens();
    wiki.page("/frame", "<script>" + CALL + "</script>");
    wiki.on(
        "/worker.js",
        visit -> visit.with("Content-Type", "text/javascript").send(200, CALL.getBytes(UTF_8)));
    wiki.home =
        App.HOME
            + switch (sender) {
              case "page" -> "<script>" + CALL + "</script>";
              case "page, later" ->
                  "<script>"
                      + CALL.replace(
                          "reply.text()", "new Promise(go => setTimeout(go, 300, reply.text()))")
                      + "</script>";
              case "frame" -> "<iframe src=/frame></iframe>";
              case "worker" -> "<script>new Worker('/worker.js')</script>";
              case "service worker" ->
                  "<script>navigator.serviceWorker.register('/worker.js')</script>";
              default -> "<script>new SharedWorker('/worker.js')</script>";
            };
    // Only the proof loads the page that calls.
    wiki.page("/landing", "<h1>Welcome</h1><a href=/logout>Sign out</a>");
    if (sender.startsWith("page")) {
      wiki.on("/session", visit -> wiki.admit(visit).redirect("/landing"));
    }
    String site = machine.site(profile, wiki, "");

    machine.login(site).ok();
    assertThat(wiki.visitsTo("/data").get(0).header("Authorization")).isEqualTo("Bearer " + canary);
    assertThat(machine.row(site).path("evaluate").asText()).isEqualTo("refused");
  }

  @Test
  void providersHeaderLeavesScriptOpen_untilALaterProofSeesTheSitesOwn() {
    serveTokens();
    wiki.on("/session", visit -> wiki.admit(visit).redirect(sso.origin() + "/hop"));
    sso.page(
        "/hop", "<script>" + CALL + ".then(() => location = '" + wiki.origin() + "')</script>");
    String site = machine.site(profile, wiki, "");
    machine.login(site).ok();
    assertThat(sso.visitsTo("/data").get(0).header("Authorization")).startsWith("Bearer");
    assertThat(machine.row(site).path("evaluate").asText()).isEqualTo("allowed");

    wiki.home = App.HOME + "<script>" + CALL + "</script>";
    assertThat(machine.login(site).ok()).endsWith("existing session reused");
    try (Agent agent = machine.agent(profile)) {
      agent.open(wiki.page("/plain", "<h1>Sends nothing</h1>"));
      agent.error(
          "browser_evaluate", "function", "() => fetch('/refresh').then(reply => reply.text())");
    }
    assertThat(machine.row(site).path("evaluate").asText()).isEqualTo("refused");
  }

  @Test
  void headedLogin_usesTheXCookie_andLeavesNoCopy() throws Exception {
    // Sixteen bytes that are also text, so that grep finds a copy.
    String cookie = Text.randomHex(8);
    String home = machine.root("mktemp -d /root/x.XXXXXX").ok();
    String copies =
        "grep -rlsaF -D skip -e "
            + cookie
            + " /tmp /run /var/lib/pw* "
            + Machine.EXCHANGE
            + " "
            + Machine.INSTALL
            + "/current/cache";
    addCookie(home + "/right", 0, cookie);
    Process server =
        new ProcessBuilder(
                machine.asRoot(
                    "Xvfb -displayfd 1 -nolisten tcp -auth "
                        + home
                        + "/right & read -r _; kill $!"))
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      int display = Integer.parseInt(server.inputReader(UTF_8).readLine());
      addCookie(home + "/right", display, cookie);
      addCookie(home + "/wrong", display, Text.randomHex(8));
      String site = machine.site(profile, wiki, "");
      String login =
          "DISPLAY=:" + display + " XAUTHORITY=" + home + "/%s secure-browser login %s --headed";

      assertThat(machine.root(login.formatted("wrong", site)).failed(1))
          .contains("cannot open the display");
      assertThat(machine.root("SUDO_USER=dev " + login.formatted("right", site)).failed(1))
          .as("a cookie that only root can read")
          .contains("cannot open the display");
      assertThat(machine.root(login.formatted("right", site)).ok()).endsWith("session saved");
      assertThat(machine.root(copies).out()).isEmpty();

      String byHand = machine.site(profile, api, "'secrets': 'human'");
      String keeper = "-u pwagent -f 'KeeperMai[n] person.*" + byHand + "'";
      for (String signal : List.of("TERM", "KILL")) {
        int visits = api.visits.size();
        Future<Run> waiting =
            Threads.submit("login", () -> machine.root(login.formatted("right", byHand)));
        Machine.eventually("the window is open", () -> api.visits.size() > visits);
        assertThat(machine.root("stat -c '%U %a' $(" + copies + ")").ok()).isEqualTo("pwlogin 600");
        machine.root("kill -" + signal + " $(pgrep " + keeper + ")").ok();
        Machine.eventually(
            "no copy is left after SIG" + signal, () -> machine.root(copies).out().isEmpty());
        assertThat(waiting.get().status()).isNotZero();
      }
    } finally {
      server.getOutputStream().close();
    }
  }

  private void addCookie(String file, int display, String cookie) {
    String hex = HexFormat.of().formatHex(cookie.getBytes(UTF_8));
    machine.root("xauth -f " + file + " add :" + display + " . " + hex).ok();
  }

  /**
   * After the password, the way leads through sso, which sets these cookies and keeps more by
   * script.
   */
  private void passThroughSso(String... cookies) {
    wiki.on("/session", visit -> wiki.admit(visit).redirect(sso.origin() + "/hop"));
    sso.on(
        "/hop",
        visit -> {
          List.of(cookies).forEach(cookie -> visit.with("Set-Cookie", cookie));
          visit.redirect("/store");
        });
    sso.page(
        "/store",
        "<script>localStorage.kept = '%s'; document.cookie = 'script=%s; path=/; domain=%s'; location = '%s'</script>"
            .formatted(canary, canary, parent, wiki.origin()));
  }

  private void serveTokens() {
    wiki.on(
        "/refresh",
        visit -> visit.send(200, (wiki.isSignedIn(visit) ? canary : "none").getBytes(UTF_8)));
    wiki.page("/data", "");
  }

  /** What the profile's browsers are given. */
  private String saved() {
    return machine.root("cat ~pwagent/.browser-profiles/" + profile + "/storage-state.json").ok();
  }
}
