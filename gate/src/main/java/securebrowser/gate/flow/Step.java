package securebrowser.gate.flow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.function.Predicate;
import securebrowser.mcp.table.Action;
import securebrowser.mcp.table.ArgumentKind;
import securebrowser.mcp.table.StepKey;

/** An action, with its values under the names of its keys. */
record Step(Action action, ObjectNode values) {
  /** Those of its keys that have a value and pass the test. */
  List<StepKey> keys(Predicate<StepKey> test) {
    return action.keys.stream().filter(key -> values.has(key.name())).filter(test).toList();
  }

  List<StepKey> elements() {
    return keys(key -> key.type() == StepKey.ValueType.ELEMENT);
  }

  /** The keys whose value could go into a field: a text, or a key that writes a character. */
  List<StepKey> typed() {
    return keys(
        key ->
            key.type() == StepKey.ValueType.TEXT
                || (key.name().equals("key") && text(key).matches("(Shift\\+)?(Key|Digit)?.")));
  }

  boolean is(StepKey key, ArgumentKind kind) {
    return action.operation.map(it -> it.tool().arguments.get(key.argument())).orElse(null) == kind;
  }

  /** A list or an object is given as JSON. */
  String text(StepKey key) {
    JsonNode value = values.path(key.name());
    return value.isContainerNode() ? value.toString() : value.asText();
  }
}
