package securebrowser.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import securebrowser.e2e.rig.Agent;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;

/** An action waits for the page, and answers with what changed. */
class RepliesTest {
  private static Agent agent;
  private static App app;

  @BeforeAll
  static void start() {
    agent = Machine.shared().agent(Machine.shared().profile("{'max_tabs': 2}"));
    app = new App();
    app.on(
        "/slow",
        visit -> {
          LockSupport.parkNanos(1_500_000_000);
          visit.html("<p>slow answer");
        });
    app.on("/never", visit -> {});
  }

  @AfterAll
  static void stop() {
    if (agent != null) {
      agent.close();
      app.close();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "setTimeout(() => document.forms[0].submit(), 300)",
        "clearTimeout(window.t); t = setTimeout(() => out.innerText = 'slow answer', 700)",
        "fetch('/slow').then(reply => reply.text()).then(text => out.innerHTML = text)",
        "setTimeout(() => fetch('/slow').then(() => setTimeout(() => out.innerText = 'slow answer', 200)), 200)"
      })
  void whatAnActionSetsInMotionIsSeen(String script) {
    agent.open(
        app.page(
            "/start",
            "<form action=/slow></form><button onclick=\""
                + script
                + "\">go</button><div id=out></div>"));
    assertThat(agent.click("button")).contains("slow answer");
  }

  @Test
  void pagesOwnScriptIsAwaited_andASharedWorkersIsNot() {
    app.on(
        "/worker.js",
        visit -> visit.with("Content-Type", "text/javascript").send(200, new byte[] {';'}));
    app.on(
        "/late.js",
        visit -> {
          LockSupport.parkNanos(1_000_000_000);
          visit
              .with("Content-Type", "text/javascript")
              .send(200, "document.body.append('arrived')".getBytes(UTF_8));
        });
    agent.open(
        app.page(
            "/workers",
            "<meta name=referrer content=no-referrer><button onclick=\"new SharedWorker('/worker.js'); import('/late.js')\">go</button>"));
    assertThat(agent.click("button")).contains("arrived").doesNotContain("still working");
  }

  @Tag("long")
  @Test
  void pageThatPollsAndAnimatesForeverSettles() {
    agent.open(
        app.page(
            "/busy",
            """
        <button onclick="this.innerText = 'done'">go</button><p id=n></p><script>fetch('/never'); setInterval(() => fetch('/poll'), 50);
        (function tick() { setTimeout(tick, 100) })(); (function draw() { n.innerText = Math.random(); requestAnimationFrame(draw) })()</script>"""));
    assertThat(agent.click("button")).contains("done").doesNotContain("still working");
  }

  @Tag("long")
  @Test
  void frameThatNeverLoadsHoldsNothingUp() {
    String url =
        app.page(
            "/frames",
            "<iframe srcdoc='<p>inner text'></iframe><iframe loading=lazy style='margin-top:9000px' src=/lazy></iframe><iframe src=/never></iframe>");
    assertThat(agent.open(url)).contains("inner text");
    assertThat(agent.call("browser_take_screenshot")).contains(".png");
  }

  @Test
  void onlyTheChangedPartComesBack_withUsableRefs() {
    String rows =
        IntStream.range(0, 900)
            .mapToObj(
                i ->
                    "<tr><td>Row "
                        + i
                        + "<td><button onclick=\"this.after(Object.assign(document.createElement('button'), {innerText: 'Undo', onclick() { this.remove() }}))\">Edit "
                        + i
                        + "</button>")
            .collect(joining());
    assertThat(agent.open(app.page("/table", "<table><tr><th>A<th>B" + rows)))
        .contains("Row 1", "Cut here")
        .hasSizeLessThan(13_000);
    String changed =
        agent.click(
            Agent.ref(
                agent.call("browser_find", "text", "button \"Edit 850"), "button \"Edit 850"));
    assertThat(changed).contains("### Changed").doesNotContain("Row 849").hasSizeLessThan(600);
    assertThat(agent.click(Agent.ref(changed, "button \"Undo\""))).contains("Gone:");
    assertThat(agent.call("browser_hover", "target", "th >> nth=0"))
        .contains("Nothing on the page changed");
    assertThat(agent.call("browser_snapshot", "interactive", true))
        .contains("Edit 899")
        .doesNotContain("Row ");
    String whole = agent.call("browser_snapshot");
    assertThat(whole).contains("is cut").hasSizeLessThan(40_001);
    assertThat(Machine.shared().dev("cat " + Agent.file(whole)).ok()).contains("Row 899");
  }

  @Test
  void theOtherOfficialToolsWork() {
    String page =
        agent.open(
            app.page(
                "/all",
                """
        <label>Name <input></label><label>Sure <input type=checkbox></label><select><option>a<option>b</select>
        <p draggable=true id=from>drag</p><p id=to ondragover="return false" ondrop="innerText = 'dropped ' + event.dataTransfer.getData('text/plain')">here</p>
        <button onclick="innerText = prompt('Who?')">ask</button><a href=/all target=_blank>more</a>"""));
    assertThat(
            agent.call(
                "browser_fill_form",
                "fields",
                List.of(
                    Map.of(
                        "target",
                        Agent.ref(page, "textbox"),
                        "name",
                        "Name",
                        "type",
                        "textbox",
                        "value",
                        "Ada"),
                    Map.of(
                        "target",
                        Agent.ref(page, "checkbox"),
                        "name",
                        "Sure",
                        "type",
                        "checkbox",
                        "value",
                        "true"))))
        .contains("Ada", "[checked]");
    assertThat(agent.call("browser_select_option", "target", "select", "values", List.of("b")))
        .contains("\"b\" [selected]");
    assertThat(agent.call("browser_drag", "startTarget", "#from", "endTarget", "#to"))
        .contains("dropped");
    assertThat(agent.call("browser_drop", "target", "#to", "data", Map.of("text/plain", "this")))
        .contains("dropped this");
    assertThat(agent.click("button")).contains("Who?", "browser_handle_dialog");
    assertThat(agent.error("browser_snapshot")).contains("dialog");
    assertThat(agent.call("browser_handle_dialog", "accept", true, "promptText", "Grace"))
        .contains("Grace");
    agent.call("browser_resize", "width", 500, "height", 400);
    agent.call("browser_emulate_media", "colorScheme", "dark");
    assertThat(
            agent.evaluate("innerWidth + ' ' + matchMedia('(prefers-color-scheme: dark)').matches"))
        .contains("500 true");
    assertThat(agent.click("a") + agent.call("browser_wait_for", "time", 1))
        .contains("Open tabs: 2");
    assertThat(agent.click("a") + agent.call("browser_wait_for", "time", 1)).contains("max_tabs");
    assertThat(agent.error("browser_tabs", "action", "new")).contains("max_tabs");
    assertThat(agent.error("browser_click", "target", "e9999")).contains("no element matches");
    agent.open(app.origin());
    assertThat(agent.call("browser_navigate_back")).contains("/all");
    agent.call("browser_close");
    assertThat(agent.call("browser_snapshot")).contains("about:blank");
  }
}
