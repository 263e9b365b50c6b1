package securebrowser.e2e.bench;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static securebrowser.e2e.bench.Samples.millis;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import securebrowser.common.Text;
import securebrowser.config.json.Trees;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;
import securebrowser.e2e.rig.NpmTools;
import securebrowser.e2e.rig.Person;
import securebrowser.e2e.rig.RealApp;
import securebrowser.gate.mask.PageText;

/**
 * Run by setup/benchmark.sh, never as a test. Contenders take turns, and each figure is a median.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class) // Those with a target come first.
class Benchmark {
  private static final String PYTHON_HOOK =
      "/usr/bin/python3 -c 'import json, os, re, sys; json.load(sys.stdin)'";
  private static final Machine MACHINE = Machine.shared();

  private final Samples samples = new Samples();
  private final App app = new App();

  @AfterEach
  void print() {
    app.close();
    samples.printMedians();
  }

  @Test
  @Order(1)
  void start() {
    for (int i = 0; i < 22; i++) {
      try (Contender server = i % 2 == 0 ? Contender.ours(MACHINE) : Contender.stock(MACHINE, "")) {
        samples.add("launch to tools/list, ms", server, server.startMillis);
        samples.add("memory before the first call, MB", server, server.megabytes(".*"));
      }
    }
  }

  @Test
  @Order(2)
  void click() {
    String url = table(200);
    try (Contender ours = Contender.ours(MACHINE);
        Contender stock = Contender.stock(MACHINE, "")) {
      List.of(ours, stock).forEach(server -> server.call("browser_navigate", "url", url));
      String peer = System.getenv("SECURE_BROWSER_NPM_TOOLS") == null ? "" : "/tmp/agent-browser ";
      if (!peer.isEmpty()) {
        MACHINE
            .dev(
                "install "
                    + NpmTools.find(
                        "agent-browser/bin/agent-browser-linux-$(uname -m | sed 's/x86_/x/; s/aarch/arm/')")
                    + " "
                    + peer
                    + "; "
                    + peer
                    + "--executable-path $(command -v chromium) open "
                    + url
                    + " >/dev/null 2>&1")
            .ok();
      }
      MACHINE.dev("secure-browser open " + url).ok();
      for (int i = 0; i < 21; i++) {
        String button = "#b" + i;
        for (Contender server : List.of(ours, stock)) {
          int before = server.bytes;
          samples.add(
              "click and see, 200 rows, ms",
              server,
              millis(() -> assertThat(server.clickAndSee(button)).contains("Done")));
          samples.add("click and see, 200 rows, bytes", server, server.bytes - before);
        }
        if (!peer.isEmpty()) {
          samples.add(
              "click and see, 200 rows, ms: agent-browser",
              inShell(peer + "click '" + button + "' && " + peer + "snapshot", ""));
        }
        samples.add(
            "read a title, ms: MCP call", millis(() -> ours.call("secure_read", "what", "page")));
        samples.add("read a title, ms: shell command", inShell("secure-browser get title", ""));
      }
      MACHINE.dev("secure-browser close; " + (peer.isEmpty() ? "" : peer + "close")).ok();
    }
  }

  @Test
  void largePage() {
    for (int rows : List.of(200, 2000)) {
      try (Contender ours = Contender.ours(MACHINE);
          Contender stock = Contender.stock(MACHINE, "")) {
        String url = table(rows);
        List.of(ours, stock).forEach(server -> server.call("browser_navigate", "url", url));
        for (int i = 0; i < 11; i++) {
          String button = "#b" + i;
          for (Contender server : List.of(ours, stock)) {
            samples.add(
                rows + " rows: click and see, ms",
                server,
                millis(() -> server.clickAndSee(button)));
          }
        }
        samples.add(rows + " rows: gate and Node, MB", ours.megabytes("\\S*(java|node) .*"));
      }
    }
  }

  @Test
  void growth() {
    try (Contender server = Contender.ours(MACHINE)) {
      String url = table(20);
      for (int i = 1; i <= 2000; i++) {
        String unused =
            i % 20 == 1
                ? server.call("browser_navigate", "url", url)
                : server.clickAndSee("#b" + i % 20);
        if (i % 500 == 0) {
          samples.add("after " + i + " calls: gate, MB", server.megabytes("\\S*java .*"));
          samples.add("after " + i + " calls: Node, MB", server.megabytes("\\S*node .*"));
        }
      }
    }
  }

  @Test
  @Order(3)
  void hook() {
    MACHINE.root("secure-browser guard enforce").ok();
    String call =
        "{\"cwd\":\"/home/dev\",\"tool_name\":\"Bash\",\"tool_input\":{\"command\":\"%s\"}}";
    for (int i = 0; i < 21; i++) {
      for (Map.Entry<String, String> kind :
          List.of(
              Map.entry("an unrelated call", "ls -l"),
              Map.entry("a denial", "agent-browser open x"))) {
        samples.add(
            "guard hook, " + kind.getKey() + ", ms: ours",
            inShell(Machine.INSTALL + "/hooks/guard-playwright", call.formatted(kind.getValue())));
        if (Files.exists(Path.of("/usr/bin/python3"))) {
          samples.add(
              "guard hook, " + kind.getKey() + ", ms: stock",
              inShell(PYTHON_HOOK, call.formatted(kind.getValue())));
        }
      }
    }
  }

  @Test
  @Order(4)
  void loginAndGiteaJob() throws IOException {
    try (RealApp gitea = new RealApp("gitea")) {
      String site = signIn(gitea, "default");
      MACHINE
          .root("install -o dev ~pwagent/.browser-profile/storage-state.json /tmp/state.json")
          .ok();
      String flags = "--storage-state /tmp/state.json --allow-unrestricted-file-access";
      String file = MACHINE.dev("echo text >notes.txt; secure-browser put notes.txt").ok();
      for (int i = 0; i < 3; i++) {
        samples.add(
            "login that reuses a session, ms: ours", inShell("secure-browser login " + site, ""));
        try (Contender server = Contender.stock(MACHINE, flags)) {
          samples.add(
              "login that reuses a session, ms: stock",
              server.startMillis
                  + millis(() -> server.call("browser_navigate", "url", gitea.origin)));
        }
        for (String who : List.of("ours", "stock", "stock, looking by browser_find")) {
          try (Contender server =
              who.equals("ours") ? Contender.ours(MACHINE) : Contender.stock(MACHINE, flags)) {
            samples.add(
                "Gitea job, ms: " + who,
                millis(() -> new GiteaJob(server, !who.equals("stock")).run(gitea.origin, file)));
            samples.add("Gitea job, bytes: " + who, server.bytes);
            samples.add("Gitea job, calls: " + who, server.calls);
          }
        }
      }
    }
  }

  @Test
  void giteaJobUnderRules() throws IOException {
    try (RealApp gitea = new RealApp("gitea")) {
      String free = MACHINE.profile("{}");
      signIn(gitea, free);
      // The most that are allowed, none of which matches before the last two.
      List<String> rules = new ArrayList<>();
      IntStream.range(2, 500)
          .forEach(i -> rules.add("'deny * " + gitea.origin + "/*/area" + i + "/*'"));
      rules.add("'allow POST " + gitea.origin + GiteaJob.TOKENS + "'");
      rules.add("'allow * " + gitea.origin + "/*'");
      String keys = "{'logins_from': '" + free + "', 'writes': 'deny', 'rules': %s}";
      Map<String, String> profiles = new LinkedHashMap<>(Map.of("no rules", free));
      profiles.put("10 rules", MACHINE.profile(keys.formatted(rules.subList(490, 500))));
      profiles.put("500 rules", MACHINE.profile(keys.formatted(rules)));
      String file = MACHINE.dev("echo text >ruled.txt; secure-browser put ruled.txt").ok();
      List<String> order = new ArrayList<>(profiles.keySet());
      for (int round = 0; round < Integer.getInteger("rounds", 9); round++) {
        Collections.rotate(order, 1);
        for (String name : order) {
          try (Contender server =
              new Contender(MACHINE, Machine.GATE + " --profile " + profiles.get(name))) {
            samples.add(
                "Gitea job, ms: " + name,
                millis(() -> new GiteaJob(server, false).run(gitea.origin, file)));
          }
        }
      }
    }
  }

  /** A signed-in browser with the defaults, beside one that holds nothing and the stock server. */
  @Test
  void defaults() {
    String holding = MACHINE.signedIn(app, "{}", "");
    String free = MACHINE.signedIn(app, "{'other_sites': 'allow'}", "'writes': 'allow'");
    app.page("/save", "");
    app.on("/dot", visit -> visit.send(204, new byte[0]));
    String work =
        app.page(
            "/work",
            "<input><button onclick=\"fetch('/save', {method: 'POST', body: new URLSearchParams({action: 'save', text: 'x'.repeat(2000)})}).then(() => innerText = 'Saved ' + Math.random())\">Save</button>");
    Map<String, String> pages = new LinkedHashMap<>();
    for (int count : List.of(30, 300)) {
      pages.put(
          count + " requests",
          app.page(
              "/r" + count,
              IntStream.range(0, count)
                  .mapToObj(i -> "<img src=/dot?" + i + ">")
                  .collect(joining())));
    }
    pages.put(
        "2,000 outside links",
        app.page(
            "/links",
            IntStream.range(0, 2000)
                .mapToObj(i -> "<p><a href=https://example.com/" + i + ">Link " + i + "</a>")
                .collect(joining())));
    try (Contender ours = new Contender(MACHINE, Machine.GATE + " --profile " + holding);
        Contender loose = new Contender(MACHINE, Machine.GATE + " --profile " + free);
        Contender stock = Contender.stock(MACHINE, "")) {
      Map<String, Contender> servers =
          new TreeMap<>(Map.of("ours", ours, "nothing held", loose, "stock", stock));
      for (int i = 0; i < 21; i++) {
        String button = "#b" + i;
        servers.forEach(
            (who, server) -> {
              server.call("browser_navigate", "url", table(200));
              samples.add("click and see, ms: " + who, millis(() -> server.clickAndSee(button)));
              server.call("browser_navigate", "url", work);
              samples.add(
                  "type, ms: " + who,
                  millis(
                      () ->
                          server.call(
                              "browser_type",
                              Trees.object().put("target", "input").put("text", "words"))));
              samples.add(
                  "click that posts, ms: " + who, millis(() -> server.clickAndSee("button")));
              pages.forEach(
                  (what, url) ->
                      samples.add(
                          "open, " + what + ", ms: " + who,
                          millis(() -> server.call("browser_navigate", "url", url))));
            });
      }
    }
  }

  /** With a rule for the job's token, which would otherwise wait for a person. */
  private static String signIn(RealApp gitea, String profile) {
    String site = gitea.register(MACHINE, profile);
    MACHINE
        .root(
            "secure-browser site set "
                + site
                + " --yes --rule 'allow POST "
                + GiteaJob.TOKENS
                + "'")
        .ok();
    MACHINE.login(site).ok();
    return site;
  }

  @Test
  void masking() {
    securebrowser.gate.mask.KnownSecrets secrets = new securebrowser.gate.mask.KnownSecrets();
    List<String> values = Stream.generate(() -> Text.randomHex(16)).limit(1000).toList();
    values.forEach(value -> secrets.learnAuthorization("site", PageText.of(value)));
    for (int megabytes : List.of(1, 10)) {
      StringBuilder built = new StringBuilder();
      for (int i = 0; built.length() < megabytes << 20; i++) {
        built
            .append("<a href=\"/a%20b?x=")
            .append(i)
            .append("&amp;y\">some ordinary words and ")
            .append(i % 50 == 0 ? values.get(i / 50 % 1000) : Integer.toHexString(i * 7919))
            .append("</a>\n");
      }
      PageText text = PageText.of(built.toString());
      IntStream.range(0, 5)
          .forEach(
              i ->
                  samples.add(
                      "masking " + megabytes + " MB with 1,000 values, ms",
                      millis(
                          () ->
                              assertThat(secrets.masker().text(text).contains(values.get(0)))
                                  .isFalse())));
    }
  }

  @Test
  void viewer() {
    app.form =
        "<h1 id=n></h1><script>(function draw() { n.innerText = Date.now(); requestAnimationFrame(draw) })()</script>";
    try (Contender server = Contender.ours(MACHINE);
        Person person = new Person(MACHINE, "watch")) {
      server.call("browser_navigate", "url", app.origin());
      person.typeCode();
      person.page.click("nav button");
      samples.add("frames a second: watch", framesPerSecond(person));
    }
    try (Person person =
        new Person(
            MACHINE,
            "login --human " + MACHINE.site(MACHINE.profile("{}"), app, "'secrets': 'human'"))) {
      person.typeCode();
      samples.add("frames a second: hand-off", framesPerSecond(person));
    }
  }

  private static double framesPerSecond(Person person) {
    person.page.waitForSelector("#screen");
    return (Integer)
            person.page.evaluate(
                "new Promise(done => { let n = 0; document.getElementById('screen').onload = () => n++; setTimeout(() => done(n), 5000) })")
        / 5.0;
  }

  private String table(int rows) {
    return app.page(
        "/" + rows,
        "<table><tr><th>Id<th>Name<th>State<th>Action"
            + IntStream.range(0, rows)
                .mapToObj(
                    i ->
                        "<tr><td>%d<td><a href=/item/%d>Item number %d</a><td>Open<td><button id=b%d onclick=\"parentNode.previousSibling.innerText = 'Done'\">Finish %d</button>"
                            .formatted(i, i, i, i, i))
                .collect(joining()));
  }

  private static double inShell(String command, String input) {
    return Double.parseDouble(
            MACHINE
                .dev(
                    "start=${EPOCHREALTIME/./}; { "
                        + command
                        + "; } >/dev/null && echo $((${EPOCHREALTIME/./} - start))",
                    input)
                .ok())
        / 1000;
  }
}
