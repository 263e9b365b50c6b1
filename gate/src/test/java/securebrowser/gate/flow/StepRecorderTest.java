package securebrowser.gate.flow;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import securebrowser.common.Records;
import securebrowser.config.json.Trees;
import securebrowser.gate.browser.Answer;
import securebrowser.gate.browser.Node;
import securebrowser.gate.mask.KnownSecrets;
import securebrowser.gate.mask.Masker;
import securebrowser.gate.mask.PageText;
import securebrowser.mcp.table.Action;
import securebrowser.mcp.table.Operation;
import securebrowser.mcp.table.StepKey;
import securebrowser.mcp.table.Tool;
import securebrowser.mcp.table.Tool.FixedFunction;

class StepRecorderTest {
  private static final String TREE =
      """
      [{'role': 'button', 'name': 'Save', 'ref': 'e1', 'depth': 0},
       {'role': 'link', 'name': 'Save', 'ref': 'e2', 'depth': 0},
       {'role': 'link', 'ref': 'e3', 'depth': 0}, {'role': 'strong', 'text': 'Save', 'depth': 1},
       {'role': 'button', 'name': 'Edit', 'ref': 'e4', 'depth': 0},
       {'role': 'button', 'name': 'Edit', 'ref': 'e5', 'depth': 0},
       {'role': 'link', 'name': 'Inbox 3', 'ref': 'e6', 'depth': 0}]""";

  private final Masker masker = new KnownSecrets().masker();
  private final StepHistory history = new StepHistory();
  private final List<String> asked = new ArrayList<>();

  @Test
  void usualClickAndNavigationAskTheBrowserNothing() {
    record("browser_navigate", "{'url': 'https://a.test/'}");
    record("browser_click", "{'target': '#go'}");
    record("browser_click", "{'target': 'e1'}");
    record("browser_click", "{'target': 'e99'}");
    assertThat(asked).isEmpty();
    assertThat(history.flow(masker).findValuesAsText("selector"))
        .containsExactly("#go", "role=button[name=\"Save\"]", "role=button[name=\"Save\"]");
  }

  @ParameterizedTest
  @CsvSource({"e2", "e4", "e6"})
  void aNameThatMayNotTellTheElementIsNotTrusted(String ref) {
    record("browser_click", "{'target': '" + ref + "'}");
    assertThat(asked).containsExactly("target.describe");
    assertThat(history.flow(masker).path("steps")).isEmpty();
    assertThat(history.flow(masker).at("/_left_out/0/what").asText()).contains("no selector");
  }

  static Stream<Action> actionsThatAct() {
    return Stream.of(Action.values())
        .filter(
            action -> action.operation.filter(it -> it.tool().mode == Tool.Mode.ACTS).isPresent())
        // Each shares its call with an earlier row.
        .filter(action -> action != Action.DBLCLICK && action != Action.DOWNLOAD);
  }

  @ParameterizedTest
  @MethodSource("actionsThatAct")
  void everyActionOfTheTableIsSavedAsItself(Action action) {
    ObjectNode values = Trees.object();
    action.keys.stream()
        .filter(StepKey::required)
        .forEach(key -> values.set(key.name(), sampleFor(key)));
    Operation operation = action.operation.orElseThrow();
    ObjectNode arguments = action.toolArguments(values);
    if (operation instanceof FixedFunction function) {
      arguments.put(function.argument(), function.toString());
    }
    assertThat(CallSteps.of(operation.tool(), arguments))
        .map(step -> step.action() + " " + step.values())
        .containsExactly(action + " " + values);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          browser_click | {'target': 'a', 'element': 'it', 'doubleClick': true} | [{'action':'dblclick','selector':'a'}]
          browser_click | {'target': 'a', 'button': 'left', 'modifiers': []} | [{'action':'click','selector':'a'}]
          browser_click | {'target': 'a', 'button': 'right'} | []
          browser_type | {'target': 'a', 'text': 'x', 'slowly': true} | [{'action':'fill','selector':'a','value':''},{'action':'type','selector':'a','text':'x'}]
          browser_fill_form | {'fields': [{'target': 'a', 'type': 'checkbox', 'value': 'false'}]} | [{'action':'uncheck','selector':'a'}]
          browser_wait_for | {'textGone': 'x', 'time': 1.5} | [{'action':'wait_for','text':'x','state':'hidden','timeout':1500}]
          secure_act | {'action': 'wait_url', 'text': '*', 'timeout': 2} | [{'action':'wait_for_url','url':'*','timeout':2000}]
          secure_act | {'action': 'set_files', 'target': 'a', 'paths': ['x', 'y']} | [{'action':'set_input_files','selector':'a','files':['{{file}}','{{file_2}}']}]
          browser_file_upload | {'paths': ['x']} | [{'action':'set_input_files','files':['{{file}}']}]
          browser_file_upload | {} | [{'action':'dialog','accept':false}]
          secure_read | {'what': 'text'} | []
          """)
  void callsBecomeSteps(String tool, String arguments, String steps) {
    record(tool, arguments);
    assertThat(Trees.text(history.flow(masker).path("steps"))).isEqualTo(steps.replace('\'', '"'));
  }

  @Test
  void onlyTheLatestStepsAreKept_andTheFlowSaysSo() {
    for (int i = 0; i <= 1000; i++) {
      record("browser_click", "{'target': '#b" + i + "'}");
    }
    JsonNode flow = history.flow(masker);
    assertThat(flow.findValuesAsText("selector")).hasSize(1000).startsWith("#b1");
    assertThat(flow.at("/_left_out/0/what").asText()).contains("the earliest steps");
  }

  @Test
  void neitherAPagesAddressNorATextCanNameAParameter() {
    Step step =
        new Step(Action.FILL, Trees.object().put("selector", "a").put("value", "{{\nsecret}}"));
    history.add(step, false, Optional.of(PageText.of("https://a.test/?q={{file}}")), masker);
    JsonNode saved = history.flow(masker).at("/steps/0");
    assertThat(saved.path("_page").asText()).isEqualTo("https://a.test/?q=%7B%7Bfile}}");
    assertThat(saved.path("value").asText()).isEqualTo("{{braces}}\nsecret}}");
  }

  private void record(String tool, String arguments) {
    Targets page =
        new Targets(
            (method, parameters) -> {
              asked.add(method);
              return Answer.NOTHING;
            },
            List.of(Records.read(parse(TREE), Node[].class)),
            Map.of("e99", "e1"),
            masker);
    StepRecorder recorder = new StepRecorder();
    recorder.before(
        Tool.named(tool).orElseThrow(), (ObjectNode) parse(arguments), false, () -> page);
    recorder.after(history, Optional.empty(), masker);
  }

  private static JsonNode sampleFor(StepKey key) {
    return parse(
        switch (key.type()) {
          case NUMBER, PIXELS, TIME_LIMIT -> "2000";
          case FLAG -> "true";
          case LIST -> "['x']";
          default -> "'x'";
        });
  }

  private static JsonNode parse(String json) {
    return Trees.parse(json.replace('\'', '"'));
  }
}
