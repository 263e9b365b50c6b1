package securebrowser.gate.flow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import securebrowser.config.json.Trees;
import securebrowser.mcp.table.Action;
import securebrowser.mcp.table.Operation;
import securebrowser.mcp.table.StepKey;
import securebrowser.mcp.table.Tool;
import securebrowser.mcp.table.Tool.FixedFunction;

/**
 * Reads the table of actions backwards, from a tool's call to the steps that would make it. An
 * action that passes its keys on needs no case here.
 */
final class CallSteps {
  // They say nothing of what the call does to the site.
  private static final List<String> ASIDES = List.of("element", "startElement", "endElement");

  private CallSteps() {}

  /** Whether a flow should repeat the call. What only looks at the page is not repeated. */
  static boolean isAction(Tool tool, ObjectNode arguments) {
    return (tool.mode == Tool.Mode.ACTS || tool.mode == Tool.Mode.EXTRA)
        && !(tool == Tool.BROWSER_TABS && arguments.path("action").asText().equals("list"));
  }

  /** None if no step can do what the call does. */
  static List<Step> of(Tool tool, ObjectNode arguments) {
    ObjectNode given = arguments.deepCopy().remove(ASIDES);
    Optional<FixedFunction> function = tool.functionIn(given);
    if (function.isPresent()) {
      given.remove(function.get().argument());
      return ofFunction(function.get(), given);
    }
    return switch (tool) {
      case BROWSER_NAVIGATE_BACK -> ofFunction(FixedFunction.BACK, given);
      case BROWSER_CLICK -> click(given);
      case BROWSER_TYPE -> type(given);
      case BROWSER_FILL_FORM -> given.path("fields").valueStream().map(CallSteps::field).toList();
      case BROWSER_FILE_UPLOAD ->
          given.path("paths").isEmpty()
              ? List.of(new Step(Action.DIALOG, Trees.object().put("accept", false)))
              : ofFunction(FixedFunction.SET_FILES, given);
      case BROWSER_WAIT_FOR -> await(given);
      default -> byTable(tool, given);
    };
  }

  private static List<Step> ofFunction(FixedFunction function, ObjectNode given) {
    return switch (function) {
      case PRESS -> List.of(press(given, given.path("text").asText()));
      case ONLINE, OFFLINE ->
          List.of(
              new Step(
                  Action.OFFLINE,
                  Trees.object().put("offline", function == FixedFunction.OFFLINE)));
      default -> byTable(function, given);
    };
  }

  /** The first action of that operation that has a key for every argument. */
  private static List<Step> byTable(Operation operation, ObjectNode given) {
    return Stream.of(Action.values())
        .filter(action -> action.operation.equals(Optional.of(operation)))
        .flatMap(action -> as(action, given).stream())
        .limit(1)
        .toList();
  }

  private static Optional<Step> as(Action action, ObjectNode given) {
    ObjectNode rest = given.deepCopy();
    ObjectNode values = Trees.object();
    for (StepKey key : action.keys) {
      JsonNode value = rest.remove(key.argument());
      if (value != null && (key.required() || !isUnset(value))) {
        values.set(key.name(), inUnitsOf(key, value));
      } else if (key.required()) {
        return Optional.empty();
      }
    }
    return Optional.of(new Step(action, values))
        .filter(any -> rest.valueStream().allMatch(CallSteps::isUnset));
  }

  private static boolean isUnset(JsonNode value) {
    return value.isContainerNode()
        ? value.isEmpty()
        : value.isBoolean() ? !value.booleanValue() : value.asText().isEmpty();
  }

  private static JsonNode inUnitsOf(StepKey key, JsonNode value) {
    return switch (key.type()) {
      case TIME_LIMIT -> millis(value);
      case NUMBER, PIXELS -> LongNode.valueOf(Math.round(value.doubleValue()));
      default -> value;
    };
  }

  private static JsonNode millis(JsonNode seconds) {
    return LongNode.valueOf(Math.round(seconds.doubleValue() * 1000));
  }

  private static List<Step> click(ObjectNode given) {
    Action action = given.path("doubleClick").booleanValue() ? Action.DBLCLICK : Action.CLICK;
    if (given.path("button").asText().equals("left")) {
      given.remove("button");
    }
    return as(action, given.without("doubleClick")).stream().toList();
  }

  private static List<Step> type(ObjectNode given) {
    String text = given.path("text").asText();
    boolean slowly = given.path("slowly").booleanValue();
    List<Step> steps = new ArrayList<>();
    steps.add(new Step(Action.FILL, on(given).put("value", slowly ? "" : text)));
    if (slowly) {
      steps.add(new Step(Action.TYPE, on(given).put("text", text)));
    }
    if (given.path("submit").booleanValue()) {
      steps.add(press(given, "Enter"));
    }
    return steps;
  }

  private static Step field(JsonNode field) {
    String value = field.path("value").asText();
    return switch (field.path("type").asText()) {
      case "checkbox", "radio" ->
          new Step(value.equals("true") ? Action.CHECK : Action.UNCHECK, on(field));
      case "combobox" ->
          new Step(Action.SELECT_OPTION, on(field).set("values", Trees.strings(List.of(value))));
      default -> new Step(Action.FILL, on(field).put("value", value));
    };
  }

  private static List<Step> await(ObjectNode given) {
    String text = given.path("text").asText();
    String gone = given.path("textGone").asText();
    if (text.isEmpty() && gone.isEmpty()) {
      return List.of(new Step(Action.WAIT, Trees.object().set("ms", millis(given.path("time")))));
    }
    if (!text.isEmpty() && !gone.isEmpty()) {
      return List.of();
    }
    ObjectNode values =
        Trees.object().put("text", text + gone).put("state", gone.isEmpty() ? "visible" : "hidden");
    if (given.path("time").doubleValue() > 0) {
      values.set("timeout", millis(given.path("time")));
    }
    return List.of(new Step(Action.WAIT_FOR, values));
  }

  private static Step press(JsonNode given, String key) {
    return new Step(Action.PRESS, on(given).put("key", key));
  }

  private static ObjectNode on(JsonNode given) {
    return Trees.object().put("selector", given.path("target").asText());
  }
}
