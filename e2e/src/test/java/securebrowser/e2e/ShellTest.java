package securebrowser.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import securebrowser.config.json.Trees;
import securebrowser.e2e.rig.Agent;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;
import securebrowser.e2e.rig.Run;

/** The browser from a shell, one-shot tasks and flows. */
class ShellTest {
  private static final String PAGE =
      """
      <title>Shop</title><h1>Shop</h1><label>Name <input id=name placeholder=Who></label><input type=checkbox id=sure><select><option>a<option>b</select>
      <button onclick="out.innerText = 'hi ' + document.all.name.value; fetch('/api', {method: 'POST', body: 'q'}); console.log('logged')" ondblclick="out.innerText = 'twice'">Greet</button>
      <p id=out ontouchstart="innerText = 'tapped'">-</p><ul><li data-id='a"b'>one<li data-id=c>two</ul><a href=/file>Get</a><i onclick="innerText = confirm('Sure?')">ask</i>
      <input type=file onchange="files[0].text().then(text => out.innerText = files[0].name + ' ' + text)"><div style="height:3000px"></div>""";

  private final Machine machine = Machine.shared();
  private final String profile = machine.profile("{}");
  private final App app = new App();
  private final String url = app.page("/shop", PAGE);

  @BeforeEach
  void start() {
    app.on(
        "/file",
        visit ->
            visit
                .with("Content-Disposition", "attachment; filename=f.txt")
                .send(200, "downloaded".getBytes(UTF_8)));
    app.page("/api", "answer");
    machine.dev("mkdir " + profile).ok();
  }

  @AfterEach
  void stop() {
    sb("close");
    app.close();
  }

  @Test
  void commands() {
    assertThat(sb("open " + url).ok()).isEqualTo("Shop\n" + url);
    String controls = sb("snapshot -i").ok();
    sb("fill @" + Agent.ref(controls, "textbox") + " 'Zoë'").ok();
    sb("type '#name' -- --x").ok();
    sb("press Backspace").ok();
    sb("find role button click --name greet").ok();
    sb("check '#sure'").ok();
    sb("select select b").ok();
    sb("scroll down 200").ok();
    sb("set viewport 600 500").ok();
    sb("set media dark").ok();
    Map.of(
            "get text '#out'",
            "hi Zoë--",
            "get value select",
            "b",
            "get count li",
            "2",
            "get attr 'li >> nth=1' data-id",
            "c",
            "get html h1",
            "Shop",
            "is checked '#sure'",
            "true",
            "is visible '#absent'",
            "false",
            "eval 'const a = scrollY; [a, innerWidth].join()'",
            "\"200,600\"",
            "get title --json",
            "{\"success\":true,\"data\":{\"title\":\"Shop\"},\"error\":null}",
            "find text one text",
            "one")
        .forEach((command, printed) -> assertThat(sb(command).ok()).as(command).isEqualTo(printed));
    assertThat(sb("console").ok() + sb("network requests --filter /api").ok())
        .contains("logged", "[POST]");
    assertThat(sb("click i").err()).contains("Sure?");
    sb("dialog accept").ok();
    sb("wait --text true").ok();
    sb("set offline on").ok();
    assertThat(sb("eval navigator.onLine").ok()).isEqualTo("false");
    sb("set offline off").ok();
    sb("tab new " + app.origin()).ok();
    assertThat(sb("tab 0").ok() + sb("tab list").ok()).contains("* 0 Shop");
    assertThat(machine.dev("secure-browser session list").ok())
        .containsPattern(profile + ".*" + url);
    sb("open " + app.origin() + "/api").ok();
    assertThat(sb("back").ok() + sb("forward").ok() + sb("reload").ok())
        .contains("Shop")
        .endsWith("/api");
  }

  @Tag("long")
  @Test
  void ownFilesGoThroughTheExchange_andLeaveNothing() {
    sb("open " + url).ok();
    machine
        .dev(
            "cd "
                + profile
                + "; umask 077; echo content >'"
                + profile
                + " é.txt'; secure-browser --profile "
                + profile
                + " upload 'input[type=file]' *.txt")
        .ok();
    assertThat(sb("get text '#out'").ok()).isEqualTo(profile + " é.txt content");
    sb("download a sub/" + profile + ".out").ok();
    sb("screenshot --full " + profile + ".png").ok();
    sb("pdf " + profile + ".pdf").ok();
    assertThat(machine.dev("cd " + profile + "; cat sub/*; head -c4 *.png *.pdf").ok())
        .contains("downloaded", "PNG", "%PDF");
    assertThat(machine.dev("secure-browser ls").ok()).doesNotContain(profile);
  }

  @Tag("long")
  @Test
  void downloadThatFailsSaysWhy() {
    app.on(
        "/file",
        visit ->
            visit
                .with("Content-Disposition", "attachment; filename=f.txt")
                .send(200, app.session.getBytes(UTF_8)));
    machine.login(machine.site(profile, app, "")).ok();
    sb("open " + url).ok();
    assertThat(sb("download a f.txt --timeout 600000").failed(1)).contains("f.txt", "withheld");
  }

  @Tag("long")
  @Test
  void putLsAndClean() {
    List<String> staged =
        machine
            .dev(
                "cd NAME; echo 1 >NAME.txt; secure-browser put NAME.txt; echo 2 >NAME.txt; secure-browser put NAME.txt"
                    .replace("NAME", profile))
            .ok()
            .lines()
            .toList();
    assertThat(machine.dev("cat " + String.join(" ", staged)).ok()).isEqualTo("1\n2");
    machine.dev("secure-browser clean " + profile + ".txt").ok();
    assertThat(machine.dev("secure-browser ls --json").ok())
        .contains(staged.get(1))
        .doesNotContain(staged.get(0));
    machine.dev("secure-browser clean ../../home/dev/" + profile).failed(1);
    machine.dev("secure-browser put absent").failed(1);
  }

  @Test
  void whatDidNothingFails_withACode() {
    assertThat(sb("close").failed(1)).contains("no_session");
    sb("click").failed(2);
    sb("open " + url).ok();
    Map.of(
            "click @e999",
            "not_found",
            "click li",
            "ambiguous",
            "wait '#absent' --timeout 200",
            "timeout",
            "open file:///etc/passwd",
            "refused",
            "eval 'nope()'",
            "script_error",
            "upload input absent",
            "file",
            "dialog accept",
            "failed",
            "forward",
            "navigation")
        .forEach(
            (command, code) ->
                assertThat(sb("--json " + command).failed(1))
                    .as(command)
                    .contains("\"code\":\"" + code + "\""));
  }

  @Tag("long")
  @Test
  void sessionSurvivesADeletedDirectory() {
    sb("open " + url).ok();
    assertThat(
            machine
                .dev(
                    "mkdir gone$$; cd gone$$; rmdir ../gone$$; secure-browser --profile "
                        + profile
                        + " get title")
                .ok())
        .isEqualTo("Shop");
  }

  @Tag("long")
  @Test
  void oneShotTasks() {
    assertThat(
            page("scrape " + url + " --field items=li --json")
                .json()
                .get("data")
                .get("fields")
                .get("items"))
        .map(JsonNode::asText)
        .containsExactly("one", "two");
    assertThat(page("content " + url + " --selector ul --wait-for li").ok()).startsWith("<li");
    assertThat(page("eval " + url + " document.title").ok()).isEqualTo("\"Shop\"");
    assertThat(page("screenshot " + url + " --selector h1 " + profile + "/h1.png").ok())
        .endsWith("/h1.png");
  }

  @Tag("long")
  @Test
  void flowIsCheckedFirst_stopsAtAFailure_recordsAndReports() {
    String run = "cd " + profile + "; secure-browser run - --profile " + profile;
    assertThat(machine.dev(run, flow("{'action':'clik'}")).failed(2)).contains("step 2", "'click'");
    assertThat(app.visits).isEmpty();
    Run failed =
        machine.dev(
            run + " --json --junit report.xml --record " + profile + " --record-filter /api",
            flow(
                """
        {'action':'fill','selector':'#name','value':'Ada'}, {'action':'click','selector':'button'}, {'action':'expect','selector':'#out','text':'hi Ada'},
        {'action':'click','selector':'button'}, {'action':'tap','selector':'#out'}, {'action':'text_content','selector':'#out'},
        {'action':'expect','title':'<Other>','timeout':200}, {'action':'expect','selector':'h1'}"""));
    JsonNode outcome = Trees.parse(failed.failed(1));
    assertThat(outcome.get("error").asText()).startsWith("step 8 (expect)");
    assertThat(outcome.get("steps").get(6).get("result").asText()).isEqualTo("tapped");
    assertThat(machine.dev("cat " + profile + "/report.xml").ok())
        .contains("failures=\"1\" skipped=\"1\" tests=\"3\"", "&lt;Other&gt;");
    assertThat(machine.dev("secure-browser network show " + profile + " --json").json())
        .singleElement()
        .asString()
        .contains("POST", "answer");
  }

  @Tag("long")
  @Test
  void namedFlowIsATool_andItsParametersStayData() {
    machine.setting(
        "flows.d/" + profile + ".json",
        """
        {"description": "Reads an item.", "next": "Tell the user.", "parameters": {"id": {"type": "string"}}, "steps": [
          {"action": "goto", "url": "URL?id={{id}}"}, {"action": "count", "selector": "[data-id=\\"{{id}}\\"]"},
          {"action": "count", "selector": ".{{id}}"}, {"action": "eval", "expression": "'{{id}}'.length"}]}"""
            .replace("URL", url));
    assertThat(
            machine
                .dev(
                    "secure-browser run "
                        + profile
                        + " --profile "
                        + profile
                        + " --session "
                        + profile
                        + " --param 'id=a\"b'")
                .ok())
        .contains("2. count: 1", "4. eval: 3", "Next: Tell");
    try (Agent agent = Agent.over(machine.asDev("exec secure-browser mcp --profile " + profile))) {
      assertThat(agent.client.listTools().tools())
          .anyMatch(
              tool -> tool.name().equals("secure_run") && tool.annotations().destructiveHint())
          .anyMatch(tool -> tool.name().equals(profile));
      assertThat(agent.call(profile, "id", "x\"], li, [x=\"'+fetch('/ran')+'"))
          .containsPattern("(?s)\"result\":0.*\"result\":0.*\"result\":30");
      assertThat(agent.error(profile, "id", true)).contains("string");
      machine.dev("echo private >" + profile + "/own").ok();
      assertThat(
              agent.error(
                  "secure_run",
                  "steps",
                  List.of(
                      Map.of(
                          "action",
                          "set_input_files",
                          "selector",
                          "[type=file]",
                          "files",
                          "/home/dev/" + profile + "/own"))))
          .contains("secure-browser put");
      assertThat(app.visitsTo("/ran")).isEmpty();
    }
  }

  @Test
  void wordsOfAgentBrowser() {
    String keys =
        app.page(
            "/keys",
            "<input id=a onkeyup=\"out.innerText += event.key[0]\"><p id=out></p><b onclick=\"innerText = event.shiftKey\">b</b><script>console.log('calm'); missing()</script>");
    sb("goto " + keys).ok();
    assertThat(sb("errors").ok()).contains("missing is not defined").doesNotContain("calm");
    sb("batch --bail 'focus #a' 'keyboard type ab' 'keyboard inserttext \"c  d\"' 'keydown Shift'")
        .ok();
    assertThat(sb("batch 'get value #a' 'get text #out' 'click b' 'keyup Shift' 'get text b'").ok())
        .isEqualTo("abc  d\n\nab\n\nDone\n\nDone\n\ntrue");

    sb("tab new " + url).ok();
    sb("tab new " + keys).ok();
    sb("tab close t1").ok();
    assertThat(sb("tab t2").ok() + sb("tab").ok()).contains("* 0 Shop " + url + " [t2]", "[t3]");
    assertThat(sb("tab t1").failed(1)).contains("there is no tab 't1'", "[not_found]");
    assertThat(sb("batch 'find first li text' 'find last li text' 'find nth 1 li text'").ok())
        .isEqualTo("one\n\ntwo\n\ntwo");
    assertThat(sb("screenshot h1 h1.png").ok()).endsWith(profile + "/h1.png");

    assertThat(sb("dialog status").ok()).isEqualTo("No dialog is open");
    sb("click i").ok();
    assertThat(sb("dialog status").ok()).contains("confirm", "Sure?");
    sb("dialog dismiss").ok();
    assertThat(sb("cookies get").failed(2)).contains("no 'cookies' here", "login SITE");
  }

  @Test
  void batchReportsEachCommand_andGoesOnUnlessToldToBail() {
    String commands =
        " <<<'[[\"open\", \"" + url + "\"], [\"tab\", \"t9\"], [\"get\", \"title\"]]'";
    Run all = sb("batch --json" + commands);
    assertThat(all.status()).isEqualTo(1);
    JsonNode rows = Trees.parse(all.out());
    assertThat(rows.findValuesAsText("success")).containsExactly("true", "false", "true");
    assertThat(rows.at("/1/code").asText() + rows.at("/2/result/title").asText())
        .isEqualTo("not_foundShop");

    Run bailed = sb("batch --bail --quiet" + commands);
    assertThat(bailed.out().strip()).isEqualTo("Shop\n" + url);
    assertThat(bailed.err()).startsWith("command 2:\nsecure-browser: there is no tab");
  }

  private String flow(String steps) {
    return ("[{'action':'goto','url':'" + url + "'},\n" + steps + "]").replace('\'', '"');
  }

  private Run page(String words) {
    return machine.dev("secure-browser page " + words + " --profile " + profile);
  }

  private Run sb(String words) {
    return machine.dev("cd " + profile + "; secure-browser --profile " + profile + " " + words);
  }
}
