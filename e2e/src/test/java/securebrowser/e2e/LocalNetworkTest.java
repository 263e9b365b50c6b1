package securebrowser.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import securebrowser.common.Threads;
import securebrowser.e2e.rig.Agent;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Listener;
import securebrowser.e2e.rig.Machine;

/**
 * A page must not reach addresses nearer than its own. Every server here is on loopback: the public
 * name and the private address exist only at the profile's proxy, which leads them to loopback.
 */
class LocalNetworkTest {
  private static final String SCRIPT = "<script>" + Machine.resource("reach.js") + "</script>";
  private static final Set<String> WAYS =
      Set.of(
          "fetch",
          "preflight",
          "image",
          "frame",
          "form",
          "beacon",
          "redirect",
          "frameRedirect",
          "blank",
          "srcdoc",
          "blob",
          "worker",
          "shared",
          "service",
          "socket",
          "workerSocket");

  private final Machine machine = Machine.shared();
  private final App outside = withScripts(new App("public.test"));
  private final App intranet = withScripts(new App("10.11.12.13"));
  private final App local = withScripts(new App());
  private final App canary = new App("localhost");
  private final String nameForLoopback = machine.outsideName();
  private final ServerSocket proxy = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final String profile;

  LocalNetworkTest() throws IOException {
    Threads.start("proxy", this::serveProxy);
    // Only a secure page may have a service worker, and no certificate here would be trusted.
    String browser = "/usr/local/bin/" + nameForLoopback;
    machine
        .root(
            """
            . %s/install.env
            printf '#!/bin/sh\\nexec %%s --unsafely-treat-insecure-origin-as-secure=%s "$@"\\n' "$BROWSER" | install -m 755 /dev/stdin %s
            """
                .formatted(Machine.INSTALL, outside.origin(), browser))
        .ok();
    profile =
        machine.profile(
            "{'executable': '%s', 'proxy': {'server': 'http://127.0.0.1:%d', 'bypass': ['.localhost', '127.0.0.1', '%s']}}"
                .formatted(browser, proxy.getLocalPort(), nameForLoopback));
  }

  @AfterEach
  void stopServers() throws IOException {
    proxy.close();
    List.of(outside, intranet, local, canary).forEach(App::close);
  }

  @Test
  void publicPageReachesNothingLocal_beforeOrAfterAnotherTabHasOpenedIt() {
    try (Agent agent = machine.agent(profile)) {
      agent.open(outside.origin() + "/page");
      reach(agent, outside.origin(), "own");
      assertReachedEveryWay(outside, "own");
      for (String host : List.of("localhost", "127.0.0.1", nameForLoopback, intranet.host)) {
        String origin = "http://" + host + ":" + canary.port();
        assertThat(reach(agent, origin, "before"))
            .contains("a request to " + origin + " is refused");
      }
      assertThat(canary.visits).isEmpty();

      // These workers and their page are older than the first local tab.
      agent.evaluate(
          """
          async () => {
            const script = '/echo?' + encodeURIComponent(`(c = new BroadcastChannel('go')).onmessage = e => fetch(e.data); c.postMessage(0)`);
            let left = 3;
            window.go = new BroadcastChannel('go');
            await new Promise(ready => {
              go.onmessage = () => --left || ready();
              window.old = [new Worker(script), new SharedWorker(script), navigator.serviceWorker.register(script)];
            });
          }""");
      agent.call("browser_tabs", "action", "new", "url", local.origin() + "/page");
      reach(agent, canary.origin(), "local");
      assertReachedEveryWay(canary, "local");

      agent.call("browser_tabs", "action", "select", "index", 0);
      agent.evaluate("() => go.postMessage('" + canary.origin() + "/after/old')");
      assertThat(reach(agent, canary.origin(), "after")).contains("that is a loopback address");
      assertThat(waysTo(canary, "after")).isEmpty();

      // As at the end of a single sign-on.
      String back = "http://127.0.0.1:" + local.port() + "/page";
      outside.page("/provider", "<a target=_blank href='/away?" + back + "'>Back</a>");
      agent.open(outside.origin() + "/provider");
      agent.click("a");
      Machine.eventually("the tab comes back", () -> local.visitsTo("/page").size() == 2);
    }
  }

  @Test
  void afterALocalPage_privateAndPublicOnesStillKeepTheirDistance() throws IOException {
    try (Agent agent = machine.agent(profile);
        Listener encrypted = new Listener()) {
      String wss =
          "() => new Promise(end => (new WebSocket('wss://localhost:%d').onclose = end))"
              .formatted(encrypted.port());
      agent.open(local.origin() + "/page");
      reach(agent, canary.origin(), "first");
      assertReachedEveryWay(canary, "first");

      for (App far : List.of(intranet, outside)) {
        agent.open(far.origin() + "/page");
        reach(agent, canary.origin(), "far");
        assertThat(agent.evaluate(wss)).contains(encrypted.port() + " is refused");
      }
      assertThat(reach(agent, intranet.origin(), "far")).contains("private-network address");
      assertThat(waysTo(canary, "far")).isEmpty();
      assertThat(waysTo(intranet, "far")).isEmpty();
      assertThat(encrypted.connections()).isZero();

      agent.open(local.origin() + "/page");
      reach(agent, intranet.origin(), "near");
      assertReachedEveryWay(intranet, "near");
      agent.evaluate(wss);
      assertThat(encrypted.connections()).isPositive();
    }
  }

  @Test
  void signInsBrowserHasTheSameProtection() {
    String trial = "<script>reach('%s', '%s').then(() => fetch('/done'))</script>";
    String ad = outside.page("/ad", SCRIPT + trial.formatted(canary.origin(), "ad"));
    // The last script holds back the form, whose submission would end the trials.
    local.form =
        SCRIPT
            + trial.formatted(canary.origin(), "site")
            + "<iframe src=%s></iframe><script src=/wait></script>".formatted(ad)
            + App.FORM;
    local.on(
        "/wait",
        visit -> {
          Machine.eventually(
              "both have tried",
              () -> !outside.visitsTo("/done").isEmpty() && !local.visitsTo("/done").isEmpty());
          visit.send(204, new byte[0]);
        });
    machine.login(machine.site(profile, local, "")).ok();
    assertReachedEveryWay(canary, "site");
    assertThat(waysTo(canary, "ad")).isEmpty();
  }

  @Test
  void publicPageCannotSlipARequestInBehindATabThatItOpens() {
    try (Agent agent = machine.agent(profile)) {
      agent.open(outside.origin() + "/page");
      agent.evaluate(
          """
    async () => {
      open('%1$s/tab/load', '_blank', 'noopener');
      for (const end = Date.now() + 3000; Date.now() < end; );
      await fetch('%1$s/tab/fetch', {method: 'POST', mode: 'no-cors'}).catch(() => {});
    }"""
              .formatted(canary.origin()));
      Machine.eventually("the tab loads", () -> waysTo(canary, "tab").contains("load"));
      assertThat(waysTo(canary, "tab")).containsExactly("load");
    }
  }

  @Test
  void failedSignInNamesARefusal() {
    local.form =
        "<iframe src=%s></iframe>"
            .formatted(outside.page("/ad", "<img src=" + canary.origin() + "/pixel>"));
    assertThat(machine.login(machine.site(profile, local, "")).failed(1))
        .contains("a request to " + canary.origin() + " is refused");
  }

  private static String reach(Agent agent, String origin, String tag) {
    return agent.evaluate("() => reach('%s', '%s')".formatted(origin, tag));
  }

  private static void assertReachedEveryWay(App app, String tag) {
    // Nothing tells the page when its beacon has arrived.
    Machine.eventually("the beacon arrives", () -> waysTo(app, tag).contains("beacon"));
    assertThat(waysTo(app, tag)).containsExactlyInAnyOrderElementsOf(WAYS);
  }

  private static Set<String> waysTo(App app, String tag) {
    Set<String> ways = new TreeSet<>();
    app.visits.stream()
        .filter(visit -> visit.path().startsWith("/" + tag + "/"))
        .forEach(visit -> ways.add(visit.path().substring(tag.length() + 2)));
    return ways;
  }

  private static App withScripts(App app) {
    app.page("/page", SCRIPT);
    app.serveAwayAndEcho();
    return app;
  }

  private void serveProxy() {
    while (!proxy.isClosed()) {
      try {
        Socket client = proxy.accept();
        var unused = Threads.submit("tunnel", () -> tunnel(client));
      } catch (IOException closed) {
        // The loop's test tells.
      }
    }
  }

  /** Leads any host to loopback, but only to the ports of this test's own servers. */
  private long tunnel(Socket client) throws IOException {
    try (client) {
      List<String> head =
          new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8))
              .lines()
              .takeWhile(line -> !line.isEmpty())
              .toList();
      for (App app : List.of(outside, intranet, canary)) {
        if (head.get(0).endsWith(":" + app.port() + " HTTP/1.1")) {
          try (Socket server = new Socket(InetAddress.getLoopbackAddress(), app.port())) {
            client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(UTF_8));
            var unused =
                Threads.submit(
                    "up", () -> client.getInputStream().transferTo(server.getOutputStream()));
            return server.getInputStream().transferTo(client.getOutputStream());
          }
        }
      }
      return 0;
    }
  }
}
