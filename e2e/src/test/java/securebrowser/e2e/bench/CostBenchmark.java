package securebrowser.e2e.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static securebrowser.e2e.bench.Samples.millis;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import securebrowser.config.json.Trees;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;

/** What a session costs, on a signed-in page. Run by setup/benchmark.sh, never as a test. */
class CostBenchmark {
  private static final int SESSIONS = 12;
  private static final List<String> KINDS = List.of("Chromium", "Node", "Java", "other");

  private final Machine machine = Machine.shared();
  private final Samples samples = new Samples();
  private final App app = new App();
  private final List<Supplier<Contender>> contenders = signedIn();

  @AfterEach
  void print() {
    app.close();
    samples.printMedians();
  }

  @Test
  void firstPage() {
    for (int round = 0; round < Integer.getInteger("rounds", 11); round++) {
      for (Supplier<Contender> contender : contenders) {
        Usage before = Usage.of(machine);
        try (Contender server = contender.get()) {
          samples.add(
              "launch to the first page, ms",
              server,
              server.startMillis + millis(() -> openPage(server)));
          addByKind(
              "CPU time for that, ms",
              server,
              Usage.of(machine).since(before),
              Usage.Row::cpuMillis);
        }
        awaitEnd(before);
      }
    }
  }

  @Test
  void twelveSessions() {
    for (int round = 0; round < Integer.getInteger("rounds", 3); round++) {
      contenders.forEach(this::fill);
    }
  }

  @Test
  void consoleFlood() {
    String url =
        app.page("/flood", "<script>for (let i = 0; i < 1e5; i++) console.log('line', i)</script>");
    try (Contender server = contenders.get(0).get()) {
      openPage(server);
      samples.add("Node before 100,000 console lines, MB", server.megabytes("\\S*node .*"));
      server.call("browser_navigate", "url", url);
      assertThat(server.call("browser_console_messages", Trees.object())).contains("line 99999");
      samples.add("Node after them, MB", server.megabytes("\\S*node .*"));
    }
  }

  private void fill(Supplier<Contender> contender) {
    Usage before = Usage.of(machine);
    List<Contender> servers = new ArrayList<>();
    try {
      Contender first = add(contender, servers);
      double one = Usage.of(machine).since(before).sum(Usage.Row::megabytes);
      while (servers.size() < SESSIONS) {
        add(contender, servers);
      }
      Usage all = Usage.of(machine).since(before);
      samples.add("one session, PSS, MB", first, one);
      samples.add(
          "one more session, PSS, MB",
          first,
          (all.sum(Usage.Row::megabytes) - one) / (SESSIONS - 1));
      addByKind("twelve sessions, PSS, MB", first, all, Usage.Row::megabytes);
    } finally {
      servers.forEach(Contender::close);
    }
    awaitEnd(before);
  }

  private Contender add(Supplier<Contender> contender, List<Contender> servers) {
    Contender server = contender.get();
    servers.add(server);
    openPage(server);
    return server;
  }

  private void openPage(Contender server) {
    assertThat(server.call("browser_navigate", "url", app.origin())).contains("Title: Home");
  }

  private void addByKind(
      String measure, Contender server, Usage usage, ToDoubleFunction<Usage.Row> of) {
    samples.add(measure, server, usage.sum(of));
    for (String kind : KINDS) {
      if (!usage.only(kind).rows().isEmpty()) {
        samples.add(measure + ", of which " + kind, server, usage.only(kind).sum(of));
      }
    }
  }

  // The next contender must not share the processors, or any pages, with this one.
  private void awaitEnd(Usage before) {
    Machine.eventually(
        "every process ends", () -> Usage.of(machine).since(before).sum(Usage.Row::megabytes) == 0);
  }

  private List<Supplier<Contender>> signedIn() {
    String profile = machine.signedIn(app, "{}", "");
    String state = "/tmp/" + profile + ".json";
    machine
        .root(
            "install -o dev ~pwagent/.browser-profiles/" + profile + "/storage-state.json " + state)
        .ok();
    return List.of(
        () -> new Contender(machine, Machine.GATE + " --profile " + profile),
        () -> Contender.stock(machine, "--storage-state " + state));
  }
}
