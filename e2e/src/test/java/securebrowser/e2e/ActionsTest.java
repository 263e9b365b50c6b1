package securebrowser.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import securebrowser.e2e.rig.Agent;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;
import securebrowser.e2e.rig.Run;

/** An action reaches a control however it is drawn, and says so where it has not had its effect. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ActionsTest {
  private final Machine machine = Machine.shared();
  private final String profile = machine.profile("{\"action_timeout_seconds\": 3}");
  private final App app = new App();
  private final Agent agent = machine.agent(profile);

  @AfterAll
  void stop() {
    shell("close");
    agent.close();
    app.close();
  }

  @Test
  void slowlyReplacesTheText_keyByKey() {
    open("<input value=old onkeyup='document.title += event.key'>");
    assertThat(agent.call("browser_type", "target", "input", "text", "new", "slowly", true))
        .containsPattern("Page Title: .*new")
        .doesNotContain("newold", "oldnew", "does not hold");
    assertThat(agent.evaluate("document.querySelector('input').value")).contains("\"new\"");
  }

  @Test
  void editorOnAnEditContextTakesText() {
    open(
        """
        <div id=pad role=textbox style=min-height:20px>old</div><script>
        pad.editContext = new EditContext({text: 'old'});
        pad.editContext.ontextupdate = () => pad.innerText = pad.editContext.text</script>""");
    assertThat(fill("#pad", "one\ntwo")).doesNotContain("does not hold");
    agent.call("secure_act", "action", "type", "target", "#pad", "text", "!");
    assertThat(agent.evaluate("pad.editContext.text")).contains("\"one\\ntwo!\"");
  }

  @Test
  void fieldThatDoesNotHoldTheTextIsToldOf_withoutItsText() {
    open(
        """
        <input id=plain><input id=short type=password maxlength=6>
        <input id=undone oninput="setTimeout(() => value = '', 200)">
        <form onsubmit="reset(); return false"><input id=chat></form>""");
    assertThat(fill("#plain", "fine")).doesNotContain("does not hold");
    assertThat(fill("#short", "canary-and-more"))
        .contains("only the start")
        .doesNotContain("canary");
    assertThat(fill("#undone", "x")).contains("it is empty now");
    assertThat(agent.call("browser_type", "target", "#chat", "text", "hi", "submit", true))
        .doesNotContain("does not hold");
    List<Map<String, String>> fields =
        List.of("#plain", "#undone").stream()
            .map(id -> Map.of("target", id, "name", id, "type", "textbox", "value", "y"))
            .toList();
    assertThat(agent.call("browser_fill_form", "fields", fields))
        .contains("Field 2. The field does not hold")
        .doesNotContain("Field 1.");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "display:none",
        "visibility:hidden",
        "width:0;height:0;margin:0",
        "position:absolute;clip:rect(0,0,0,0)",
        "position:absolute;left:-9999px",
        "position:absolute;opacity:0;z-index:-1"
      })
  void hiddenBoxIsTickedThroughItsLabel_andNotItsLink(String style) {
    open(
        "<input type=checkbox id=box style='%s'><label for=box>I accept <a href=/terms>the terms of this shop</a></label>"
            .formatted(style));
    agent.call("secure_act", "action", "check", "target", "#box");
    assertThat(agent.evaluate("box.checked")).contains("true");
    agent.click("#box");
    assertThat(agent.evaluate("box.checked")).contains("false");
    agent.click(Agent.ref(agent.call("browser_snapshot"), "checkbox"));
    assertThat(agent.evaluate("box.checked")).contains("true");
    assertThat(app.visitsTo("/terms")).isEmpty();
  }

  @Test
  void boxThatIsNotTickedIsToldOf() {
    open(
        """
        <input type=checkbox id=stuck onclick="return false">
        <input type=checkbox id=undone onclick="setTimeout(() => checked = false, 900)">
        <input type=checkbox id=finished onclick=remove()>""");
    assertThat(agent.error("secure_act", "action", "check", "target", "#stuck"))
        .contains("is still not ticked");
    assertThat(agent.result("secure_act", "action", "check", "target", "#undone").toString())
        .contains("not ticked");
    assertThat(agent.call("secure_act", "action", "check", "target", "#finished"))
        .doesNotContain("not ticked");
  }

  @Test
  void listThatIgnoresTheClickIsToldOf() {
    open(
        """
        <ul role=listbox><li role=option onclick="document.title = 'wrong'">Red</ul>
        <div role=combobox onclick="colours.hidden = false">Choose</div>
        <ul role=listbox id=colours hidden onclick="hidden = true"><li role=option>Red</ul>""");
    assertThat(agent.call("browser_select_option", "target", "div", "values", List.of("Red")))
        .contains("does not show it as chosen")
        .doesNotContain("wrong");
  }

  @ParameterizedTest
  @ValueSource(strings = {"position:relative;left:-9999em", "visibility:hidden", "display:none"})
  void buttonThatNeedsAHoverIsClicked(String style) {
    open(
        """
        <style>li:not(:hover) span {%s}</style>
        <ul><li>First<li>Second <span><button onclick="document.title = 'Edited'">Edit</button></span></ul>"""
            .formatted(style));
    agent.call("browser_mouse_move_xy", "x", 0, "y", 0);
    assertThat(agent.click("button")).contains("Edited");
  }

  @Test
  void errorsAreOurs() {
    open(
        """
        <button hidden>Go</button><input id=count type=number><input id=day type=date>
        <input id=box type=checkbox><select><option>Red</select><p>Words</p>""");
    assertThat(agent.error("browser_click", "target", "button"))
        .contains("stayed hidden; first hover");
    Map.of("#count", "only a number", "#day", "write a date as", "#box", "takes no text")
        .forEach(
            (target, words) ->
                assertThat(agent.error("browser_type", "target", target, "text", "soon"))
                    .contains(words));
    assertThat(agent.error("browser_select_option", "target", "select", "values", List.of("Blue")))
        .contains("no option \"Blue\"; it shows \"Red\"");
    assertThat(agent.error("secure_read", "what", "value", "target", "p"))
        .contains("read its text");
    assertThat(agent.error("secure_act", "action", "check", "target", "p")).contains("no tick box");
    assertThat(agent.error("secure_act", "action", "paste", "target", "p", "text", "x"))
        .contains("nothing was pasted");
  }

  @Test
  void pasteArrivesAsAPaste_fromTheShellAndAFlow() {
    String url =
        app.page(
            "/paste",
            "<textarea onpaste=\"document.title = event.clipboardData.getData('text')\">A </textarea><input maxlength=2>");
    shell("open " + url).ok();
    shell("paste textarea 'B <c>'").ok();
    assertThat(shell("get title").ok()).isEqualTo("B <c>");
    machine
        .dev(
            "secure-browser run - --session " + profile + " --profile " + profile,
            "[{\"action\": \"paste\", \"selector\": \"textarea\", \"text\": \"\\nD\"}]")
        .ok();
    assertThat(shell("get value textarea").ok()).isEqualTo("A B <c>\nD");
    assertThat(shell("paste input long").err()).contains("does not show that text");
  }

  @Test
  void fileChooserIsAnsweredFromTheShell() {
    String url =
        app.page(
            "/chooser",
            """
            <button onclick="Object.assign(document.createElement('input'), {type: 'file',
              onchange() { this.files[0].text().then(text => document.title = text) },
              oncancel() { document.title = 'cancelled' }}).click()">Attach</button><p>Words</p>""");
    machine.dev("for n in 1 2 3; do printf file$n >chosen$n; done").ok();
    shell("open " + url).ok();
    shell("upload button chosen1").ok();
    awaitTitle("file1");
    for (String answer : List.of("upload button chosen2", "upload chosen3", "dialog dismiss")) {
      shell("click button").ok();
      Machine.eventually("the chooser opens", () -> shell("hover p").status() != 0);
      assertThat(shell("hover p").err())
          .contains("secure-browser upload FILE", "secure-browser dialog dismiss")
          .doesNotContain("browser_");
      shell(answer).ok();
      awaitTitle(
          answer.startsWith("upload") ? answer.replaceFirst(".*chosen", "file") : "cancelled");
    }
    assertThat(shell("upload p chosen1").err()).contains("opened no file chooser");
    shell("flow save chosen.json").ok();
    assertThat(machine.dev("cat chosen.json").ok().split("set_input_files", -1)).hasSize(4);
  }

  private void awaitTitle(String title) {
    Machine.eventually("the title is " + title, () -> shell("get title").ok().equals(title));
  }

  private void open(String html) {
    agent.open(app.page("/page", html));
  }

  private String fill(String target, String text) {
    return agent.call("browser_type", "target", target, "text", text);
  }

  private Run shell(String words) {
    return machine.dev("secure-browser " + words + " --profile " + profile);
  }
}
