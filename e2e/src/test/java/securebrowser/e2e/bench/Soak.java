package securebrowser.e2e.bench;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import securebrowser.common.Threads;
import securebrowser.e2e.rig.Machine;
import securebrowser.e2e.rig.Part;
import securebrowser.e2e.rig.Run;
import securebrowser.e2e.rig.Wire;

/**
 * Twelve agents at work on one gate, through logins, logouts and kills. It is run by
 * setup/benchmark.sh, never as a test. It takes the properties soak.minutes and soak.seed. Two more
 * agents have a gate that nothing disturbs, so that its processes live long enough to show a leak,
 * and so that any error of theirs is a wrong reply.
 */
class Soak {
  private static final int MINUTES_TO_RUN = Integer.getInteger("soak.minutes", 30);
  private static final long SEED = Long.getLong("soak.seed", 1);
  private static final int AGENTS = 12;
  private static final int CALM_AGENTS = 2;
  // In a shorter run, the processes are still warming up in its second quarter.
  private static final int MINUTES_TO_SHOW_A_LEAK = 20;
  private static final List<Part> KILLED =
      List.of(Part.KEEPER, Part.GATE, Part.NODE, Part.CHROMIUM);
  private static final List<Part> KILLED_IN_A_LOGIN =
      List.of(Part.KEEPER, Part.SIGN_IN, Part.NODE, Part.CHROMIUM);
  private static final List<Part> MEASURED =
      List.of(Part.KEEPER, Part.GATE, Part.NODE, Part.CHROMIUM, Part.CHROMIUMS_CHILD);

  private final Machine machine = Machine.shared();
  private final String calm = machine.profile("{}");
  private final String rough = machine.profile("{}");
  private final AtomicInteger disturbances = new AtomicInteger();
  private final Map<String, Integer> counts = new TreeMap<>();
  private final Map<Part, List<Double>> memory = new EnumMap<>(Part.class);
  private final List<String> wrong = new ArrayList<>();

  @Test
  void soak() throws Exception {
    List<Shop> shops =
        Stream.of(calm, rough, rough).map(profile -> new Shop(machine, profile)).toList();
    shops.forEach(this::login);
    List<Shopper> agents =
        IntStream.range(0, CALM_AGENTS + AGENTS)
            .mapToObj(
                i ->
                    i < CALM_AGENTS
                        ? new Shopper(i, machine, calm, shops.subList(0, 1), () -> 0)
                        : new Shopper(i, machine, rough, shops.subList(1, 3), disturbances::get))
            .toList();
    Random random = new Random(SEED);
    long end = System.nanoTime() + MINUTES.toNanos(MINUTES_TO_RUN);
    List<Future<?>> running = new ArrayList<>();
    for (Shopper agent : agents) {
      Random own = new Random(random.nextLong());
      running.add(Threads.submit("agent", Executors.callable(() -> agent.work(own, end))));
    }
    running.add(Threads.submit("memory", Executors.callable(() -> sample(end))));
    try {
      disturb(random, shops.subList(1, 3), end);
      for (Future<?> work : running) {
        work.get();
      }
    } finally {
      agents.forEach(Shopper::close);
      shops.forEach(Shop::close);
    }
    report(agents, shops);
    assertThat(wrong).isEmpty();
    Machine.eventually(
        "no process or directory is left",
        () ->
            machine
                .root("pgrep -u pwagent,pwlogin,pwgate,pwbrowser; ls -d /tmp/secure-browser.*")
                .out()
                .isEmpty());
  }

  // Every step draws the same numbers, so a seed gives the same steps however each turns out.
  private void disturb(Random random, List<Shop> shops, long end) {
    while (true) {
      LockSupport.parkNanos(SECONDS.toNanos(random.nextInt(5, 20)));
      Shop shop = shops.get(random.nextInt(shops.size()));
      int victim = random.nextInt(KILLED.size());
      int delay = random.nextInt(500, 4000);
      int step = random.nextInt(10);
      if (System.nanoTime() > end) {
        return;
      }
      disturbances.incrementAndGet();
      switch (step) {
        case 0, 1, 2, 3 -> login(shop);
        case 4, 5 -> logout(shop);
        case 6 -> killLogin(shop, KILLED_IN_A_LOGIN.get(victim), delay);
        default -> kill(KILLED.get(victim).ofGate(rough));
      }
      disturbances.incrementAndGet();
    }
  }

  private void login(Shop shop) {
    if (!shop.standing.signedIn) {
      shop.standing = new Shop.Standing(false, false);
    }
    expectOk("logins", machine.login(shop.site));
    shop.standing = new Shop.Standing(true, false);
  }

  private void logout(Shop shop) {
    shop.standing = new Shop.Standing(false, false);
    expectOk("logouts", machine.dev("secure-browser logout " + shop.site));
    shop.standing = new Shop.Standing(false, true);
  }

  /** A login that was saved before must outlive this. */
  private void killLogin(Shop shop, Part part, int delayMillis) {
    if (!shop.standing.signedIn) {
      shop.standing = new Shop.Standing(false, false);
    }
    try (Wire login =
        new Wire(machine.asDev("secure-browser login " + shop.site + " 2>/dev/null; echo"))) {
      LockSupport.parkNanos(MILLISECONDS.toNanos(delayMillis));
      kill(part.below(login.process));
      String line = login.line();
      if (line.startsWith("OK ")) {
        shop.standing = new Shop.Standing(true, false);
      } else if (!line.startsWith("FAILED ")) {
        wrong.add("a login whose " + part + " was killed said: " + line);
      }
    }
    // Its password counts as a failed attempt, and three of those would make the next login wait.
    machine.root("rm -f " + Machine.SECRETS_HOME + "/attempts/" + shop.site + ".json").ok();
  }

  private void kill(List<ProcessHandle> processes) {
    for (ProcessHandle process : processes) {
      process.destroyForcibly();
      counts.merge("kills", 1, Integer::sum);
    }
    LockSupport.parkNanos(SECONDS.toNanos(2)); // The others take a moment to hear of it.
  }

  private void expectOk(String what, Run run) {
    counts.merge(what, 1, Integer::sum);
    if (!run.out().startsWith("OK ")) {
      wrong.add(run.out() + run.err());
    }
  }

  private void sample(long end) {
    for (; System.nanoTime() < end; LockSupport.parkNanos(SECONDS.toNanos(10))) {
      for (Part part : MEASURED) {
        memory.computeIfAbsent(part, key -> new ArrayList<>()).add(part.megabytesOfGate(calm));
      }
    }
  }

  private void report(List<Shopper> agents, List<Shop> shops) {
    for (Shopper agent : agents) {
      counts.merge("calls", agent.calls, Integer::sum);
      counts.merge("error replies", agent.errors, Integer::sum);
      counts.merge("second replies", agent.secondReplies, Integer::sum);
      wrong.addAll(agent.wrong);
    }
    shops.forEach(shop -> counts.merge("orders", shop.orders.size(), Integer::sum));
    counts.put("wrong replies", wrong.size());
    System.out.printf("Soak of %d minutes, seed %d%n", MINUTES_TO_RUN, SEED);
    counts.forEach((name, count) -> System.out.printf("%-18s %6d%n", name, count));
    System.out.println(
        "PSS in MB of the undisturbed gate, as the median of each quarter of the run");
    memory.forEach(
        (part, samples) -> {
          double[] quarters =
              IntStream.range(0, 4)
                  .mapToDouble(
                      i ->
                          median(
                              samples.subList(
                                  samples.size() * i / 4, samples.size() * (i + 1) / 4)))
                  .toArray();
          System.out.printf(
              "%-18s %6.0f %6.0f %6.0f %6.0f%n",
              part.name().toLowerCase(Locale.ROOT),
              quarters[0],
              quarters[1],
              quarters[2],
              quarters[3]);
          // The first quarter is the warm-up.
          boolean grows = quarters[3] > quarters[1] * 1.2 + 10;
          if (quarters[3] == 0 || (grows && MINUTES_TO_RUN >= MINUTES_TO_SHOW_A_LEAK)) {
            wrong.add("the memory of " + part + " is not level");
          }
        });
    assertThat(shops).as("every shop took orders").noneMatch(shop -> shop.orders.isEmpty());
  }

  private static double median(List<Double> values) {
    return values.stream().sorted().toList().get(values.size() / 2);
  }
}
