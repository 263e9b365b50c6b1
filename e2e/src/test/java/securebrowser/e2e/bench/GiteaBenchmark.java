package securebrowser.e2e.bench;

import static securebrowser.e2e.bench.Samples.millis;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import securebrowser.e2e.rig.RealApp;

/** A whole job on a real application, from the launch of a session. */
class GiteaBenchmark extends Benchmark {
  private final String profile = profile();
  private final RealApp gitea = new RealApp("gitea");
  private final String file;

  GiteaBenchmark() throws IOException {
    String site = gitea.register(machine, profile);
    // The job's token would otherwise wait for a person.
    machine
        .root(
            "secure-browser site set %s --yes --rule 'allow POST %s'"
                .formatted(site, GiteaJob.TOKENS))
        .ok();
    machine.login(site).ok();
    file = machine.dev("echo text >%s.txt; secure-browser put %s.txt".formatted(site, site)).ok();
  }

  @AfterEach
  void stopGitea() throws IOException {
    gitea.close();
  }

  @Test
  void giteaJob() {
    try (Contender other = ours(profile)) {
      other.call("browser_navigate", "url", gitea.origin);
      for (int round = 0; round < rounds(3); round++) {
        run("Gitea job on a warm gate", "ours", ours(profile), true);
        run("Gitea job on a warm gate", "stock", stock(profile), false);
      }
    }
  }

  /** The stock server returns far less if it looks as a script can that knows every label. */
  @Test
  void giteaJobByFind() {
    for (int round = 0; round < rounds(3); round++) {
      run("Gitea job", "stock, looking by browser_find", stock(profile), true);
    }
  }

  @Test
  void giteaJobUnderRules() {
    // The most that are allowed, none of which matches before the last two.
    List<String> rules = new ArrayList<>();
    IntStream.range(2, 500)
        .forEach(i -> rules.add("'deny * " + gitea.origin + "/*/area" + i + "/*'"));
    rules.add("'allow POST " + gitea.origin + GiteaJob.TOKENS + "'");
    rules.add("'allow * " + gitea.origin + "/*'");
    String keys = "'logins_from': '" + profile + "', 'writes': 'deny', 'rules': ";
    Map<String, String> profiles = new LinkedHashMap<>(Map.of("no rules", profile));
    profiles.put("10 rules", profile(keys + rules.subList(490, 500)));
    profiles.put("500 rules", profile(keys + rules));
    List<String> order = new ArrayList<>(profiles.keySet());
    for (int round = 0; round < rounds(3); round++) {
      Collections.rotate(order, 1);
      order.forEach(name -> run("Gitea job", name, ours(profiles.get(name)), false));
    }
  }

  private void run(String measure, String who, Contender server, boolean looksByFind) {
    try (server) {
      samples.add(
          measure + ", ms: " + who,
          server.startMillis
              + millis(() -> new GiteaJob(server, looksByFind).run(gitea.origin, file)));
      samples.add(measure + ", bytes: " + who, server.bytes);
      samples.add(measure + ", calls: " + who, server.calls);
    }
    awaitRest();
  }
}
