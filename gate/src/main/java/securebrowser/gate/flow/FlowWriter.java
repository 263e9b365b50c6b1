package securebrowser.gate.flow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import securebrowser.config.json.Trees;
import securebrowser.mcp.table.ArgumentKind;
import securebrowser.mcp.table.StepKey;

/**
 * Writes steps as a flow. A secret or an uploaded file becomes a parameter. Keys that begin with _
 * are comments: {@code _page} is where a step began, and {@code _left_out} lists what is missing.
 */
final class FlowWriter {
  // What a flow would take for the start of a parameter.
  private static final Pattern BRACES = Pattern.compile("\\{\\{(?=\\s*\\w+\\s*}})");

  private final ObjectNode flow = Trees.object();
  private final ObjectNode parameters = flow.putObject("parameters");
  private final ArrayNode steps = flow.putArray("steps");

  void add(Step step, List<StepKey> secrets, Optional<String> page) {
    Optional<String> obstacle = obstacle(step, secrets);
    if (obstacle.isPresent()) {
      leaveOut(step.action() + ", because " + obstacle.get());
      return;
    }
    ObjectNode written = steps.addObject().put("action", step.action().toString());
    for (StepKey key : step.keys(any -> true)) {
      if (step.is(key, ArgumentKind.PATH)) {
        ArrayNode files = written.putArray(key.name());
        step.values().path(key.name()).forEach(any -> files.add(ask("file", "A file to upload.")));
      } else if (secrets.contains(key)) {
        written.put(key.name(), ask("secret", "A value that looked secret, and was not saved."));
      } else {
        written.set(key.name(), escaped(step.values().path(key.name())));
      }
    }
    // A flow may begin by opening it, and a page must not be able to ask for a parameter that way.
    page.ifPresent(url -> written.put("_page", BRACES.matcher(url).replaceAll("%7B%7B")));
  }

  void leaveOut(String what) {
    flow.withArrayProperty("_left_out").addObject().put("after", steps.size()).put("what", what);
  }

  ObjectNode json() {
    return flow;
  }

  /** A parameter is always data, so it cannot stand for a selector, a script or one key of many. */
  private static Optional<String> obstacle(Step step, List<StepKey> secrets) {
    for (StepKey key : step.keys(any -> true)) {
      boolean script = step.is(key, ArgumentKind.SCRIPT);
      if (secrets.contains(key)
          && (script || key.type() == StepKey.ValueType.ELEMENT || key.name().equals("key"))) {
        return Optional.of("it would show a secret");
      }
      if (script && BRACES.matcher(step.text(key)).find()) {
        return Optional.of("a flow would read {{ }} in its script as a parameter");
      }
    }
    return Optional.empty();
  }

  private JsonNode escaped(JsonNode value) {
    if (value.isArray()) {
      return Trees.array().addAll(value.valueStream().map(this::escaped).toList());
    }
    if (value.isObject()) {
      ObjectNode members = Trees.object();
      value.forEachEntry((name, member) -> members.set(name, escaped(member)));
      return members;
    }
    return value.isTextual()
        ? TextNode.valueOf(BRACES.matcher(value.asText()).replaceAll(any -> braces()))
        : value;
  }

  /** Adds a parameter, and returns what stands for it in a step. */
  private String ask(String kind, String description) {
    String name = kind;
    for (int number = 2; parameters.has(name); number++) {
      name = kind + "_" + number;
    }
    parameters.putObject(name).put("description", description);
    return "{{" + name + "}}";
  }

  /** A parameter's value is not searched for parameters again. */
  private String braces() {
    parameters.putObject("braces").put("default", "{{");
    return "{{braces}}";
  }
}
