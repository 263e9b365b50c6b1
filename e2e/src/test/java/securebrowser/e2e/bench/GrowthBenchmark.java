package securebrowser.e2e.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static securebrowser.e2e.bench.Samples.millis;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import securebrowser.common.Text;
import securebrowser.config.json.Trees;
import securebrowser.e2e.rig.Person;
import securebrowser.gate.mask.KnownSecrets;
import securebrowser.gate.mask.PageText;

/** How our costs grow with the work. These measures have no peer. */
class GrowthBenchmark extends Benchmark {
  @Test
  void growth() {
    Usage before = Usage.of(machine);
    String url = app.page("/table", Pages.table(Pages.BUTTONS));
    int calls = rounds(2000);
    try (Contender server = ours(profile())) {
      for (int i = 1; i <= calls; i++) {
        String unused =
            i % Pages.BUTTONS == 1
                ? server.navigateAndSee(url)
                : server.clickAndSee("#b" + i % Pages.BUTTONS);
        if (i % Math.max(1, calls / 4) == 0) {
          addMemory("after " + i + " calls", before);
        }
      }
    }
  }

  @Test
  void consoleFlood() {
    Usage before = Usage.of(machine);
    String url =
        app.page("/flood", "<script>for (let i = 0; i < 1e5; i++) console.log('line', i)</script>");
    try (Contender server = ours(signedIn())) {
      openHome(server);
      addMemory("before 100,000 console lines", before);
      server.call("browser_navigate", "url", url);
      assertThat(server.call("browser_console_messages", Trees.object())).contains("line 99999");
      addMemory("after them", before);
    }
  }

  @Test
  void masking() {
    KnownSecrets secrets = new KnownSecrets();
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
    try (Contender server = ours(profile());
        Person person = new Person(machine, "watch")) {
      server.call("browser_navigate", "url", app.origin());
      person.typeCode();
      person.page.click("nav button");
      samples.add("frames a second: watch", framesPerSecond(person));
    }
    try (Person person =
        new Person(
            machine, "login --human " + machine.site(profile(), app, "'secrets': 'human'"))) {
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

  private void addMemory(String when, Usage before) {
    Usage now = Usage.of(machine).since(before);
    for (String kind : List.of("Java", "Node")) {
      samples.add(when + ", " + kind + ", PSS, MB", now.only(kind).megabytes());
    }
  }
}
