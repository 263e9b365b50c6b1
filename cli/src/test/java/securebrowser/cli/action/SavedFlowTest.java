package securebrowser.cli.action;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import securebrowser.cli.Cases;
import securebrowser.config.UserJson;
import securebrowser.config.json.Trees;

class SavedFlowTest {
  private static final NamedFlow FLOW =
      new NamedFlow(parse("{'parameters': {'id': {}}, 'steps': [{'action': 'reload'}]}"));

  @TestFactory
  Stream<DynamicTest> valuesOfTheExampleBecomeParameters() {
    return Cases.in(
        getClass(),
        "examples.txt",
        text -> {
          List<String> lines = text.lines().toList();
          ObjectNode kept = Trees.object();
          kept.putArray("steps").add(Trees.parse(lines.get(1)));
          ObjectNode options = Trees.object().set("parameters", Trees.parse(lines.get(0)));
          return Trees.text(Trees.parse(new SavedFlow(kept, options).content()).at("/steps/0"));
        });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          []                     | must be a list of 1 to 1000 parameter sets
          {'id': 1}              | must be a list of 1 to 1000 parameter sets
          [{'id': 1}, 2]         | set 2 must be an object
          [{'id': 1}, {}]        | set 2: the parameter id needs a value
          [{'id': [1]}]          | set 1: the parameter id needs a value of type string
          [{'id': 1, 'ids': 2}]  | set 1: unknown parameter 'ids'
          """)
  void everySetIsCheckedFirst(String list, String error) {
    assertThatThrownBy(() -> new FlowBatch(FLOW, parse(list), Trees.object()))
        .hasMessageContaining("f: line 1: " + error);
  }

  @Test
  void aListHasALimit() {
    String list = "[" + "{'id': 1},".repeat(1001) + "]";
    assertThatThrownBy(() -> new FlowBatch(FLOW, parse(list), Trees.object()))
        .hasMessageContaining("1 to 1000");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'parameters': {'a b': {}}                | a parameter's name
          'parameters': {'a': {'description': 1}}  | must be text
          'description': []                        | must be text
          """)
  void aFlowThatCouldSpoilTheListOfToolsIsRefused(String member, String error) {
    NamedFlow flow = new NamedFlow(parse("{" + member + ", 'steps': [{'action': 'reload'}]}"));
    assertThatThrownBy(flow::requireFitForATool).hasMessageContaining(error);
  }

  @Test
  void aLongSelectorDoesNotOverflowTheStack() {
    String selector = "[title=\\'" + "x".repeat(200_000) + "\\'] #{{id}}";
    NamedFlow flow =
        new NamedFlow(
            parse(
                "{'parameters': {'id': {}}, 'steps': [{'action': 'click', 'selector': '%s'}]}"
                    .formatted(selector)));
    assertThat(flow.with(Trees.object().put("id", 7)).steps().get(0).arguments().toString())
        .endsWith("#7\"}");
  }

  private static UserJson parse(String text) {
    return UserJson.parse("f", text.replace('\'', '"').getBytes(UTF_8));
  }
}
