package securebrowser.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import securebrowser.common.Text;
import securebrowser.e2e.rig.Agent;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;

/**
 * Rules hold for every way in which a page can send a request. What counts is what the server gets.
 */
class ChannelsTest {
  // Those that the script also tries are switched off under rules, or need more than a page has.
  private static final List<String> WAYS =
      List.of(
          """
          fetch keepalive redirect second-redirect sync-xhr beacon events socket module font image frame \
          stylesheet prefetch preload form ping unload sandbox pop-up in-pop-up worker worker-socket \
          nested-worker shared-worker shared-socket service-script service-worker service-socket cache"""
              .split(" ", -1));

  private final Machine machine = Machine.shared();

  @ParameterizedTest(name = "TLS {0}")
  @ValueSource(booleans = {true, false})
  void nothingThatIsDeniedArrives(boolean tls) {
    try (App app = new App("h" + Text.randomHex(4) + ".localhost", tls)) {
      if (tls) {
        machine.trust(app.certificate());
      }
      serveHelpers(app);
      String rules = "'rules': ['deny * /secret/*'], 'evaluate': 'allow'";
      try (Agent agent = machine.agent(machine.signedIn(app, "{}", rules))) {
        for (String base : List.of("/secret", "/open")) {
          agent.open(app.origin());
          agent.result(
              "browser_evaluate",
              "function",
              Machine.resource("channels.js").replace("BASE", base));
          agent.call("browser_wait_for", "time", 3);
        }
        Machine.eventually(
            "the same ways reach an allowed path",
            () -> pathsBelow(app, "/open/").containsAll(WAYS));
        System.out.println("OPEN " + tls + pathsBelow(app, "/open/"));
        assertThat(pathsBelow(app, "/secret/")).isEmpty();
      } catch (AssertionError e) {
        throw new AssertionError(
            "arrived: " + pathsBelow(app, "/open/") + " and " + pathsBelow(app, "/secret/"), e);
      }
    }
  }

  // Over TLS the relay cannot read a socket's path, and a busy page puts off telling it.
  @Test
  void encryptedSocketCannotHideBehindAnAllowedOne() {
    try (App app = new App("h" + Text.randomHex(4) + ".localhost", true)) {
      machine.trust(app.certificate());
      try (Agent agent =
          machine.agent(machine.signedIn(app, "{}", "'rules': ['deny * /secret/*']"))) {
        agent.open(app.origin());
        agent.result(
            "browser_evaluate",
            "function",
            """
            async () => { const to = path => new WebSocket('wss://' + location.host + path), ends = socket => new Promise(end => socket.onclose = end);
              for (let round = 0; round < 5; round++) { const decoy = ends(to('/decoy')); await new Promise(setTimeout);
                const hidden = ends(to('/secret/socket')); for (const start = Date.now(); Date.now() - start < 400; ); await decoy; await hidden }
              await ends(to('/open/socket')) }""");
        assertThat(pathsBelow(app, "/open/")).containsExactly("socket");
        assertThat(pathsBelow(app, "/secret/")).isEmpty();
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
