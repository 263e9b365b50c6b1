package securebrowser.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import securebrowser.common.Text;
import securebrowser.config.json.Trees;
import securebrowser.e2e.rig.Agent;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;
import securebrowser.e2e.rig.Run;

/** A job is done once, saved as a flow, and repeated for other values. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SavedFlowsTest {
  // Its ids and the order of its rows differ at each load.
  private static final String ORDERS =
      """
      <title>Orders</title><label for=fID>Note</label><input id=fID oninput="onbeforeunload = () => true">
      <table>ROWS</table><button hidden>Send</button><iframe title=Options src=/options></iframe>
      <div class=send style="cursor: pointer" onclick="onbeforeunload = null; fetch('/send', {method: 'POST', body: [window.row, fID.value, frames[0].rush.checked]})">Send</div>""";
  private static final String ROW =
      "<tr><td>%s<td><button id=bID%1$s onclick=\"row = '%1$s'\">Pick</button>";

  private final Machine machine = Machine.shared();
  private final App app = new App();
  private String profile;
  private String site;

  @BeforeAll
  void start() {
    profile = machine.profile("{}");
    site = machine.site(profile, app, "'fill': {'hook': 'local:NAME.hook'}");
    machine.login(site).ok();
    machine.dev("mkdir " + profile).ok();
    app.page("/options", "<label><input type=checkbox id=rush> Rush</label>");
    app.page("/send", "");
    app.on(
        "/orders",
        visit -> {
          List<String> names =
              app.visitsTo("/orders").size() % 2 == 0
                  ? List.of("Ann", "Bo", "Cy")
                  : List.of("Cy", "Ann", "Bo");
          String rows = String.join("", names.stream().map(ROW::formatted).toList());
          visit.html(ORDERS.replace("ROWS", rows).replace("ID", "123" + Text.randomHex(3)));
        });
  }

  @AfterAll
  void stop() {
    app.close();
  }

  @Test
  void shellSavesRefsAsSelectors_andRunsThemForEachSet() {
    sb("open " + app.origin() + "/options").ok();
    sb("open " + app.origin() + "/orders").ok();
    String page = sb("snapshot").ok();
    sb("fill @" + Agent.ref(page, "textbox \"Note\"") + " 'first {{note}}'").ok();
    sb("click @" + Agent.find(page, "(?s)Bo\\b.*?button \"Pick\".*?ref=(\\w+)")).ok();
    sb("click '#missing'").failed(1);
    sb("check @" + Agent.ref(page, "checkbox \"Rush\"")).ok();
    sb("get title").ok();
    sb("click @" + Agent.find(page, "ref=(\\w+)][^\\n]*Send")).ok();
    assertThat(sb("flow save job.json --param who=Nobody").failed(2)).contains("no step has");
    String listing = sb("flow save job.json --from 3 --param who=Bo --param what=first").ok();
    sb("close").ok();
    assertThat(listing).doesNotContain("missing", "/options", "nth=", "Left out");

    dev("cat >sets.json", "[{'who': 'Ann'}, {'who': 'Di'}, {'who': 'Cy', 'what': 'a \\' & b'}]")
        .ok();
    Run run = run("job.json --each sets.json --param what=7 --junit report.xml");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).contains("Set 1: done", "Set 2: failed at step 3 (click)", "Set 3: done");
    assertThat(run.err()).contains("2 of 3 sets succeeded; failed: [2]");
    assertThat(app.visitsTo("/send"))
        .map(App.Visit::body)
        .containsExactly(
            "Bo,first {{note}},true", "Ann,7 {{note}},true", "Cy,a \" & b {{note}},true");
    assertThat(dev("cat report.xml").ok()).contains("job.json, set 2\" errors=\"1\"");

    dev("cat >sets.json", "[{'who': 'Ann', 'what': ''},\n{'whom': 'Bo'}]").ok();
    assertThat(run("job.json --each sets.json").failed(2)).contains("line 2: set 2", "'whom'");
    assertThat(app.visitsTo("/send")).hasSize(3);
  }

  @Test
  void savedFlowHoldsNoSecret() {
    String stored = "stored words " + Text.randomHex(6);
    machine.secret(site + ".hook", stored);
    String url =
        app.page(
            "/secrets",
            """
            <form action=/options><input name=a type=password aria-label=Word><input name=b aria-label=Remark><input name=c aria-label=Hook></form>
            <button class=copy>Copy %s</button><input type=password aria-label=Digits id=digits><input aria-label=Other id=other>
            <form action=/options><input type=password name=word aria-label=Last></form>"""
                .formatted(app.session));
    try (Agent agent = mcp("none")) {
      String page = agent.open(url);
      agent.call("browser_type", "target", "[name=b]", "text", "an ordinary remark");
      agent.call("browser_type", "target", Agent.ref(page, "\"Word\""), "text", "tulip");
      agent.call("browser_type", "target", "#other", "text", "see " + app.session);
      agent.call("secure_fill", "target", Agent.ref(page, "\"Hook\""), "name", "hook");
      agent.click(Agent.ref(page, "button \"Copy"));
      agent.click("#digits");
      agent.call("browser_press_key", "key", "~");
      // The page is gone before the masks can see this one.
      agent.call("browser_type", "target", "[name=word]", "text", "red fox", "submit", true);
      agent.open(app.origin() + "/options?word=red+fox");
      String saved = agent.call("secure_flow", "name", "secrets");
      String file = machine.dev("cat " + Agent.find(saved, "Saved as (\\S+)\\.")).ok();
      for (String text : List.of(saved, file, agent.call("secure_read", "what", "flow"))) {
        assertThat(text)
            .contains("an ordinary remark", "fill_secret", "{{secret}}", "it would show a secret")
            .doesNotContain("tulip", "fox", "~", stored, app.session.substring(0, 12));
      }
      assertThat(agent.error("secure_run", "flow", "secrets")).contains("parameter secret needs");
    }
  }

  @Test
  void projectsFlowsAreTools_andShadowNothing() {
    String url =
        app.page("/hello", "<title>Hello</title><button>Wave</button><button>Nod</button>");
    String flow = "{'steps': [{'action': 'eval', 'expression': '\\'%s\\''}]}";
    machine.setting("flows.d/" + profile + ".json", flow.formatted("root").replace('\'', '"'));
    dev("mkdir -p project/flows.d; cd project/flows.d; mkfifo pipe.json; echo '{' >broken.json")
        .ok();
    for (String name : List.of(profile, "browser_navigate", "secure_run", "../../outside")) {
      dev("cat >project/flows.d/" + name + ".json", flow.formatted("project")).ok();
    }
    dev("ln -s ../../outside.json project/flows.d/link.json").ok();
    try (Agent agent = mcp("project")) {
      assertThat(agent.call(profile)).contains("root").doesNotContain("project");
      agent.click(Agent.ref(agent.open(url), "button \"Wave\""));
      assertThat(agent.error("secure_flow", "name", profile)).contains("one of root's flows");
      assertThat(agent.error("secure_flow", "name", "broken")).contains("already has");
      assertThat(
              agent.call(
                  "secure_flow", "name", "greet", "from", 2, "parameters", Map.of("how", "Wave")))
          .contains("project/flows.d/greet.json", "click  role=button[name=\"{{how}}\"]");
      assertThat(agent.tools())
          .contains("greet", profile)
          .doesNotContain("broken", "pipe", "link")
          .doesNotHaveDuplicates();
      assertThat(agent.error("broken")).contains("flows.d/broken.json");
      assertThat(agent.call("greet", "how", "Nod")).contains("\"success\":true");

      List<Map<String, String>> sets =
          List.of("Nod", "a", "b", "c", "Nod").stream().map(how -> Map.of("how", how)).toList();
      agent.call("browser_tabs", "action", "new", "isolatedContext", "guest");
      JsonNode outcome = Trees.parse(agent.error("secure_run", "flow", "greet", "each", sets));
      assertThat(outcome.path("summary").asText())
          .isEqualTo("1 of 5 sets succeeded; failed: [2, 3, 4]; those from set 5 on were not run");
      assertThat(agent.call("browser_tabs", "action", "list"))
          .as("the tab that replaces a failed one has no login either")
          .contains("[isolatedContext: guest]");
    }
    assertThat(
            dev("cd project; secure-browser run greet --param how=Nod --profile " + profile).ok())
        .contains("2. click");
  }

  private Agent mcp(String project) {
    return Agent.over(
        machine.asDev(
            "cd %s; exec secure-browser mcp --profile %1$s --project-dir %s"
                .formatted(profile, project)));
  }

  private Run sb(String words) {
    return dev("secure-browser " + words + " --profile " + profile);
  }

  private Run run(String words) {
    return sb("run " + words);
  }

  private Run dev(String script) {
    return dev(script, "");
  }

  /** {@code json} is in single quotes. */
  private Run dev(String script, String json) {
    return machine.dev("cd " + profile + "; " + script, json.replace('\'', '"'));
  }
}
