package securebrowser.e2e;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import securebrowser.e2e.rig.Agent;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;

/** A reply on a long table is as true as one that reads every row again. */
class LongListsTest {
  private static final String PARTIAL = "only those that were touched are read again";
  private static Agent agent;
  private static App app;

  @BeforeAll
  static void start() {
    agent = Machine.shared().agent(Machine.shared().profile("{}"));
    app = new App();
    String rows =
        IntStream.range(0, 520)
            .mapToObj(
                "<tr id=r%1$d><td>Item %1$d<td><input type=checkbox id=c%1$d><td><b class=h%1$d hidden>Hidden %1$d</b>"
                    ::formatted)
            .collect(joining());
    agent.call(
        "browser_navigate",
        "url",
        app.page(
            "/long",
            "<style>.shut { pointer-events: none } .open ~ table .shut { pointer-events: auto } #hovered:hover td::after { content: ' under the pointer' } .on ~ table .h5 { display: inline } .wide #r6 td:first-child::after { content: ' wide' }</style>"
                + "<p id=note>Quiet</p><p id=name>First</p><button id=idle>Idle</button><table id=all>"
                + rows
                + "<tr><td><div id=host></div><td><a href=/ class=shut>Shut</a><tr id=hovered><td>Row<tr><td><input aria-labelledby=name><td><input id=field aria-label=Note><button onclick=\"innerText = 'Pressed'\">Last</button></table>"));
  }

  @AfterAll
  static void stop() {
    if (agent != null) {
      agent.close();
      app.close();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "r1.cells[0].firstChild.data = 'Renamed' | cell \"Renamed\"",
        "note.innerText = 'Saved' | Saved",
        "c2.checked = true | checkbox [checked]",
        "field.value = 'typed' | : typed",
        "r3.remove() | Gone:",
        "r4.after(Object.assign(document.createElement('tr'), {innerHTML: '<td>Inserted'})) | Inserted",
        "note.className = 'on' | Hidden 5",
        "all.className = 'wide' | Item 6 wide",
        "document.styleSheets[0].insertRule('.h7 { display: inline }') | Hidden 7",
        "document.getElementById('name').innerText = 'Second' | textbox \"Second\"",
        "host.attachShadow({mode: 'open'}).innerHTML = 'Shadow' | Shadow",
        "r8.parentNode.prepend(r9) | ### Snapshot",
        "idle.className = 'open' | link \"Shut\" [ref=",
        "r10.className = 'picked' | (class +picked)",
      })
  void aChangeIsTold_andAWholeReadingFindsNoMore(String script, String told) {
    assertThat(run(script)).contains(told);
    assertThat(run("")).contains("Nothing on the page changed");
  }

  @Test
  void theRefOfARowThatWasNotReadAgainStillWorks() {
    String ref =
        Agent.ref(
            agent.call("browser_find", "text", "button \"Last").replaceAll("(?m)^Found .*", ""),
            "button \"Last");
    String box = Agent.ref(agent.call("browser_snapshot", "target", "#r300"), "checkbox");
    assertThat(run("r20.className = 'picked'")).contains(PARTIAL);
    assertThat(agent.click(box)).contains("[starts=\"Item 300\"]", "[checked]");
    assertThat(agent.click(ref)).contains("Pressed");
  }

  @Test
  void theRowUnderThePointerIsReadAgain() {
    assertThat(agent.call("browser_hover", "target", "#hovered td"))
        .contains("Row under the pointer");
    assertThat(agent.call("browser_hover", "target", "#note")).contains("cell \"Row\"");
  }

  private static String run(String script) {
    return agent.call("browser_evaluate", "function", "() => { " + script + " }");
  }
}
