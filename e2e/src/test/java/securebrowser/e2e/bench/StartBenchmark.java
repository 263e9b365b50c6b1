package securebrowser.e2e.bench;

import static securebrowser.e2e.bench.Samples.millis;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;

/** What it costs to start a session and to keep it, on a signed-in site. */
class StartBenchmark extends Benchmark {
  private static final int SESSIONS = 12;
  private static final List<String> KINDS = List.of("Chromium", "Node", "Java", "other");

  private final String profile = profile();
  private final String site = machine.site(profile, app, "");
  private final List<Supplier<Contender>> contenders =
      List.of(() -> ours(profile), () -> stock(profile));

  StartBenchmark() {
    machine.login(site).ok();
  }

  @Test
  void firstPageWarm() {
    try (Contender other = ours(profile)) {
      openHome(other);
      for (int round = 0; round < rounds(11); round++) {
        for (Supplier<Contender> contender : contenders) {
          try (Contender server = contender.get()) {
            samples.add("launch to tools/list, beside a session, ms", server, server.startMillis);
            samples.add("launch to first page, beside a session, ms", server, toFirstPage(server));
          }
          awaitRest();
        }
      }
    }
  }

  @Test
  void firstPageCold() {
    for (int round = 0; round < rounds(7); round++) {
      for (Supplier<Contender> contender : contenders) {
        Usage before = Usage.of(machine);
        try (Contender server = contender.get()) {
          samples.add("launch to tools/list, nothing running, ms", server, server.startMillis);
          samples.add("launch to first page, nothing running, ms", server, toFirstPage(server));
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

  /** The stock server has no such command, so its launch to the first page stands in. */
  @Test
  void validLogin() {
    String measure = "login that is still valid, with a gate running, ms";
    try (Contender other = ours(profile)) {
      openHome(other);
      for (int round = 0; round < rounds(7); round++) {
        samples.add(
            measure + ": ours", Samples.inShell(machine, "secure-browser login " + site, "OK"));
        awaitRest();
        try (Contender server = stock(profile)) {
          samples.add(measure, server, toFirstPage(server));
        }
        awaitRest();
      }
    }
  }

  @Test
  void twelveSessions() {
    fill("with a page each", this::openHome);
  }

  @Test
  void twelveIdleSessions() {
    fill("that listed their tools", server -> {});
  }

  private void fill(String what, Consumer<Contender> work) {
    for (int round = 0; round < rounds(1); round++) {
      for (Supplier<Contender> contender : contenders) {
        Usage before = Usage.of(machine);
        List<Contender> servers = new ArrayList<>();
        try {
          while (servers.size() < SESSIONS) {
            Contender server = contender.get();
            servers.add(server);
            work.accept(server);
            if (servers.size() == 1) {
              samples.add(
                  "the first of them, PSS, MB",
                  server,
                  Usage.of(machine).since(before).megabytes());
            }
          }
          awaitRest();
          addByKind(
              "twelve sessions " + what + ", PSS, MB",
              servers.get(0),
              Usage.of(machine).since(before),
              Usage.Row::megabytes);
        } finally {
          servers.forEach(Contender::close);
        }
        awaitEnd(before);
      }
    }
  }

  private double toFirstPage(Contender server) {
    return server.startMillis + millis(() -> openHome(server));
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
}
