package securebrowser.cli.action;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import securebrowser.common.Arguments;
import securebrowser.common.Text;
import securebrowser.config.UserJson;
import securebrowser.config.json.Trees;
import securebrowser.console.CodedFailure;
import securebrowser.console.JsonOutput;

/** Makes a flow's file of the actions that the gate has kept for a session. */
public final class SavedFlow {
  private static final int MAX_PARAMETERS = 100;
  private static final int MAX_LINE = 300;

  private final ObjectNode flow = Trees.object();
  private final List<String> lines = new ArrayList<>();

  /**
   * {@code kept} is what {@code secure_read} gives for {@code flow}. {@code options} may have
   * {@code from}, {@code parameters} and {@code description}.
   */
  public SavedFlow(JsonNode kept, JsonNode options) {
    UserJson wanted = UserJson.parse("", Trees.line(options));
    int count = kept.path("steps").size();
    if (count == 0) {
      throw new CodedFailure(
          CodedFailure.NOT_FOUND, "this session has no action to save; do the job once first");
    }
    int from = wanted.get("from").integer(1, count, 1);
    wanted.get("description").text().ifPresent(text -> flow.put("description", text));
    ObjectNode parameters = flow.putObject("parameters");
    ArrayNode steps = flow.putArray("steps");

    Map<String, String> values = valuesIn(wanted.get("parameters"), kept.path("parameters"));
    ExampleValues example = new ExampleValues(values);
    JsonNode first = kept.path("steps").path(from - 1);
    String page = first.path("_page").asText();
    if (!first.path("action").asText().equals("goto") && page.startsWith("http")) {
      add("Start:", steps.addObject().put("action", "goto").put("url", page), example);
    }
    noteGaps(kept, from - 1);
    for (int number = from; number <= count; number++) {
      ObjectNode step = steps.addObject().setAll((ObjectNode) kept.path("steps").get(number - 1));
      add(number + ".", step.without("_page"), example);
      noteGaps(kept, number);
    }

    values.forEach(
        (name, value) ->
            parameters
                .putObject(name)
                .put("type", example.typeOf(name, value))
                .put("description", "For example: " + Text.oneLine(value, 100)));
    String text = Trees.text(steps);
    kept.path("parameters")
        .propertyStream()
        .filter(own -> text.contains("{{" + own.getKey() + "}}"))
        .forEach(own -> parameters.set(own.getKey(), own.getValue()));
    parameters.forEachEntry(
        (name, parameter) -> {
          if (parameter.has("description")) {
            lines.add("Parameter " + name + ": " + parameter.path("description").asText());
          }
        });
  }

  /**
   * The steps, under the numbers that {@code from} takes, and what a reader should know of them.
   */
  public String listing() {
    return String.join("\n", lines);
  }

  /** The file, with one step on each line. Throws if it would not run. */
  public byte[] content() {
    ObjectNode head = flow.deepCopy().without("steps");
    String members =
        head.propertyStream()
            .map(each -> Trees.quote(each.getKey()) + ": " + JsonOutput.of(each.getValue()))
            .collect(joining(",\n "));
    String steps = flow.path("steps").valueStream().map(JsonOutput::of).collect(joining(",\n  "));
    byte[] content = "{%s,\n \"steps\": [\n  %s\n ]}\n".formatted(members, steps).getBytes(UTF_8);
    new NamedFlow(UserJson.parse("the flow", content)).requireFitForATool();
    return content;
  }

  private void add(String number, ObjectNode step, ExampleValues example) {
    example.replaceIn(step);
    String values =
        step.propertyStream()
            .map(each -> JsonOutput.plain(each.getValue()).replace("\n", "\\n"))
            .collect(joining("  "));
    boolean byPosition =
        step.valueStream().anyMatch(value -> value.asText().matches("(?s).*>> nth=\\d+.*"));
    lines.add(
        number
            + " "
            + Text.oneLine(values, MAX_LINE)
            + (byPosition ? "  (goes by position, so it may not last)" : ""));
  }

  private void noteGaps(JsonNode kept, int after) {
    for (JsonNode gap : kept.path("_left_out")) {
      if (gap.path("after").asInt() == after) {
        String what = gap.path("what").asText();
        lines.add("Left out: " + what);
        flow.withArrayProperty("_left_out")
            .add("After step %d: %s".formatted(flow.path("steps").size(), what));
      }
    }
  }

  private static Map<String, String> valuesIn(UserJson given, JsonNode taken) {
    Map<String, String> values = new LinkedHashMap<>();
    for (String name : given.names(MAX_PARAMETERS)) {
      if (!name.matches(NamedFlow.PARAMETER_NAME) || taken.has(name)) {
        throw new Arguments.Wrong(
            Text.quote(name)
                + (taken.has(name)
                    ? " is already a parameter of this flow; choose another name"
                    : " is no parameter's name; use up to 64 letters, digits and _"));
      }
      values.put(name, given.get(name).json().asText(""));
    }
    return values;
  }
}
