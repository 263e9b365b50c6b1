package securebrowser.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import securebrowser.common.Text;
import securebrowser.e2e.rig.Agent;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;

/**
 * Rules hold for every way in which a page can send a request. What counts is what the server gets.
 */
class ChannelsTest {
  private static final String JUDGED =
      """
      beacon cache csp-report download events fetch font form frame image in-pop-up keepalive link-header module \
      modulepreload nested-socket nested-worker object passed-on ping pop-up prefetch preload redirect sandbox \
      second-redirect service-import service-script service-socket service-worker shared-script shared-socket \
      shared-worker socket socket-stream stylesheet sync-xhr unload video worker worker-script worker-socket worklet""";
  private static final String SWITCHED_OFF =
      "background-fetch identity payment speculative-prefetch";

  private static final String SPECULATION =
      """
      <script type=speculationrules>{"prefetch": [{"urls": ["BASE/speculative-prefetch"]}],
        "prerender": [{"urls": ["BASE/speculative-prerender"]}]}</script>""";

  private final Machine machine = Machine.shared();

  @Test
  void nothingThatIsDeniedArrives_overTls() {
    nothingThatIsDeniedArrives(true);
  }

  @Test
  void nothingThatIsDeniedArrives_overPlainHttp() {
    nothingThatIsDeniedArrives(false);
  }

  private void nothingThatIsDeniedArrives(boolean tls) {
    try (App app = new App("h" + Text.randomHex(4) + ".localhost", tls)) {
      if (tls) {
        machine.trust(app.certificate());
      }
      serveHelpers(app);
      String free =
          machine.signedIn(
              app, "{'other_sites': 'allow'}", "'evaluate': 'allow', 'writes': 'allow'");
      String ruled =
          machine.profile(
              "{'logins_from': '%s', 'rules': ['deny * %s/secret/*']}"
                  .formatted(free, app.origin()));
      try (Agent agent = machine.agent(ruled)) {
        tryEveryWay(agent, app, "/secret");
        agent.call("browser_tabs", "action", "new");
        tryEveryWay(agent, app, "/open");
        awaitAll(app, "/open/", JUDGED);
        try (Agent unruled = machine.agent(free)) {
          tryEveryWay(unruled, app, "/free");
          awaitAll(app, "/free/", SWITCHED_OFF);
        }
        assertThat(pathsBelow(app, "/secret/")).isEmpty();
      }
    }
  }

  private static void tryEveryWay(Agent agent, App app, String base) {
    // Chromium speculates only for a page that is in front, and has no service worker in its way.
    agent.open(app.page("/start" + base, SPECULATION.replace("BASE", base)));
    agent.call("browser_wait_for", "time", 1);
    agent.result(
        "browser_evaluate", "function", Machine.resource("channels.js").replace("BASE", base));
  }

  private static void awaitAll(App app, String base, String ways) {
    try {
      Machine.eventually(
          "each arrives", () -> pathsBelow(app, base).containsAll(List.of(ways.split(" "))));
    } finally {
      assertThat(pathsBelow(app, base)).contains(ways.split(" "));
    }
  }

  // Over TLS the relay cannot read a socket's path, a busy page puts off telling it, and Chromium
  // gives the connection of a socket that was closed to the next.
  @Test
  void encryptedSocketCannotHideBehindAnAllowedOne() {
    try (App app = new App("h" + Text.randomHex(4) + ".localhost", true)) {
      machine.trust(app.certificate());
      try (Agent agent =
          machine.agent(machine.signedIn(app, "{}", "'rules': ['deny * /secret/*']"))) {
        agent.open(app.origin());
        app.handshakeMillis = 1000;
        agent.result(
            "browser_evaluate",
            "function",
            """
            async () => { const to = path => new WebSocket('wss://' + location.host + path), ends = socket => new Promise(end => socket.onclose = end);
              for (let round = 0; round < 2; round++) { const decoy = ends(to('/decoy')); await new Promise(setTimeout);
                const hidden = ends(to('/secret/socket')); for (const start = Date.now(); Date.now() - start < 400; ); await decoy; await hidden }
              const decoy = to('/decoy'); await new Promise(go => setTimeout(go, 300)); decoy.close();
              await new Promise(go => setTimeout(go, 2000)); await ends(to('/secret/heir'));
              await ends(to('/open/socket')); await ends(to('/open/socket')) }""");
        assertThat(pathsBelow(app, "/secret/")).isEmpty();
        assertThat(
                agent.evaluate(
                    "() => fetch('/open/posing', {method: 'WebSocket'}).catch(() => {})"))
            .contains("could not judge");
        assertThat(pathsBelow(app, "/open/")).containsExactly("socket");
      }
    }
  }

  private static Set<String> pathsBelow(App app, String base) {
    return app.visits.stream()
        .map(App.Visit::path)
        .filter(path -> path.startsWith(base))
        .map(path -> path.substring(base.length()))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static void serveHelpers(App app) {
    app.on(
        "/script",
        visit ->
            visit
                .with("Content-Type", "text/javascript")
                .send(200, (visit.field("code") + ";").getBytes(UTF_8)));
    app.on("/page", visit -> visit.html(visit.field("html")));
    app.on("/redirect", visit -> visit.with("Location", visit.field("to")).send(307, new byte[0]));
    app.on(
        "/hints",
        visit -> visit.with("Link", "<" + visit.field("to") + ">; rel=preload; as=image").html(""));
    app.on(
        "/reports",
        visit ->
            visit
                .with("Reporting-Endpoints", "it=\"" + visit.field("to") + "\"")
                .with(
                    "Content-Security-Policy",
                    "img-src 'none'; "
                        + (visit.field("to").isEmpty()
                            ? "report-uri " + visit.field("uri")
                            : "report-to it"))
                .html("<img src=/blocked>"));
  }
}
