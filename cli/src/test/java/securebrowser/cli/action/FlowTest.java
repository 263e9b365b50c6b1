package securebrowser.cli.action;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import securebrowser.cli.Cases;
import securebrowser.config.UserJson;
import securebrowser.config.json.Trees;
import securebrowser.console.JsonOutput;

class FlowTest {
  @TestFactory
  Stream<DynamicTest> everyStepIsCheckedFirst() {
    return Cases.in(getClass(), "flows.txt", text -> checked(new Flow(parse(text))));
  }

  @TestFactory
  Stream<DynamicTest> parametersStayData() {
    return Cases.in(
        getClass(),
        "placeholders.txt",
        text -> {
          List<JsonNode> lines = text.lines().map(Trees::parse).toList();
          return Trees.text(new Placeholders((ObjectNode) lines.get(0)).fill("", lines.get(1)));
        });
  }

  @TestFactory
  Stream<DynamicTest> parametersHaveTypes() {
    return Cases.in(
        getClass(),
        "parameters.txt",
        text -> {
          List<String> lines = text.lines().toList();
          return checked(
              new NamedFlow(parse(lines.get(0))).with((ObjectNode) Trees.parse(lines.get(1))));
        });
  }

  @Test
  void outcomeKeepsANullResult_andNamesTheStepThatFailed() {
    StepOutcome read =
        new StepOutcome(
            1,
            "eval",
            true,
            Optional.of(NullNode.instance),
            Optional.empty(),
            Optional.empty(),
            List.of());
    StepOutcome failed =
        new StepOutcome(
            2,
            "click",
            false,
            Optional.empty(),
            Optional.of("no <a>"),
            Optional.of("not_found"),
            List.of("n"));
    FlowOutcome outcome = FlowOutcome.of(List.of(read, failed));
    assertThat(JsonOutput.of(outcome).replace('"', '\''))
        .isEqualTo(
            "{'success':false,'steps':[{'step':1,'action':'eval','success':true,'result':null},"
                + "{'step':2,'action':'click','success':false,'error':'no <a>','code':'not_found','notes':['n']}],"
                + "'error':'step 2 (click): no <a>','code':'not_found'}");
    Flow flow =
        new Flow(
            parse(
                "[{'action':'eval','script':'0'}, {'action':'click','selector':'a'}, {'action':'expect','url':'x'}]"
                    .replace('\'', '"')));
    assertThat(JunitReport.of("f", flow, outcome).replace('"', '\''))
        .contains(
            "errors='1' failures='0' skipped='1' tests='2'",
            "name='step 2: click'><error message='no &lt;a&gt;'/>");
  }

  private static UserJson parse(String text) {
    return UserJson.parse("f", text.getBytes(UTF_8));
  }

  private static String checked(Flow flow) {
    return flow.steps().stream()
        .map(step -> step.action() + " " + Trees.text(step.arguments()))
        .collect(joining("\n"));
  }
}
