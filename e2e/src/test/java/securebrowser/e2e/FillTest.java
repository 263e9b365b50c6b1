package securebrowser.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import securebrowser.common.Text;
import securebrowser.e2e.rig.Agent;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;

/** A named secret goes into a field of its own site, and nowhere else. */
class FillTest {
  private static final String FORM =
      "<form method=post action=ACTION><input name=value id=line><textarea name=text></textarea><input id=short maxlength=9><input id=loud oninput=\"value = value.toUpperCase()\"><button>Save</button></form>";

  private final Machine machine = Machine.shared();
  private final App app = new App();
  private final App other = new App();

  @AfterEach
  void stop() {
    app.close();
    other.close();
  }

  @Test
  void isTypedUnseen_onItsOwnOriginOnly_andNeverSignsIn() {
    String profile = machine.profile("{}");
    String site =
        machine.site(
            profile,
            app,
            "'fill': {'hook': 'local:NAME.hook', 'pem': 'local:NAME.pem', 'twin': 'local:NAME.twin', 'pair': 'local:NAME.pair'}");
    String canary = "plain words " + Text.randomHex(6);
    String line = Text.randomHex(20);
    machine.secret(site + ".hook", canary);
    machine.secret(site + ".pem", "first\n" + line);
    machine.secret(site + ".twin", app.password);
    machine.secret(site + ".pair", "tester:" + app.password);
    app.on(
        "/save",
        visit -> visit.html("<p>Saved: " + visit.field("value") + "<pre>" + visit.field("text")));
    String own = app.page("/form", FORM.replace("ACTION", "/save"));
    try (Agent agent = machine.agent(profile)) {
      assertThat(agent.call("secure_sites")).contains("\"hook\"");
      for (String url :
          List.of(
              other.page("/form", FORM.replace("ACTION", "/save")),
              app.page("/away", FORM.replace("ACTION", other.origin() + "/save")))) {
        agent.open(url);
        assertThat(agent.error("secure_fill", "target", "#line", "name", "hook"))
            .contains("typed only on " + app.origin());
        assertThat(agent.evaluate("line.value.length")).contains("Result\n0");
      }
      String framed = agent.open(other.page("/frame", "<iframe src=" + own + "></iframe>"));
      assertThat(agent.error("secure_fill", "target", Agent.ref(framed, "textbox"), "name", "hook"))
          .contains("typed only on");

      agent.open(own);
      assertThat(agent.error("secure_fill", "target", "#line", "name", "twin"))
          .contains("signs in");
      assertThat(agent.error("secure_fill", "target", "#line", "name", "pair"))
          .contains("signs in");
      assertThat(agent.error("secure_fill", "target", "#short", "name", "hook"))
          .contains("too short");
      assertThat(agent.error("secure_fill", "target", "#loud", "name", "hook")).contains("emptied");
      assertThat(
              agent.error(
                  "secure_fill",
                  "target",
                  "#line >> internal:or=\"#none >> _react=x\"",
                  "name",
                  "hook"))
          .contains("neither a ref nor a selector");
      assertThat(agent.evaluate("line.value + short.value + loud.value + '|'")).contains("\"|\"");
      assertThat(agent.error("secure_fill", "target", "#line", "name", "hok"))
          .contains("the nearest is hook");
      assertThat(agent.error("secure_fill", "target", "#line", "name", "pem"))
          .contains("has several");
      assertThat(agent.error("secure_fill", "target", "button", "name", "hook"))
          .contains("no text field");
      String seen =
          agent.call("secure_fill", "target", "#line", "name", "hook")
              + agent.call("secure_fill", "target", "textarea", "name", "pem")
              + agent.error("secure_capture", "target", "#line")
              + agent.click("button")
              + agent.call("secure_read", "what", "html")
              + agent.call("browser_network_request", "index", 1, "part", "request-body");
      assertThat(app.visitsTo("/save"))
          .map(visit -> visit.field("value") + "|" + visit.field("text"))
          .containsExactly(canary + "|first\r\n" + line);
      assertThat(seen + machine.dev("secure-browser log -n 2000").ok())
          .contains("Saved: [masked", "put a secret into")
          .doesNotContain(canary.substring(12), line);
    }
    assertThat(
            machine
                .root(
                    "secure-browser site set "
                        + site
                        + " fill.own local:"
                        + site
                        + ".password --yes")
                .failed(1))
        .contains("signs in");
  }
}
