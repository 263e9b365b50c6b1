package securebrowser.cli.action;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import securebrowser.config.UserJson;
import securebrowser.config.json.Trees;

/**
 * A browser action.
 *
 * @param parameters words such as {@code selector text|value timeout?}: other names after a bar,
 *     and ? for optional
 * @param result the key of the result in JSON; empty for an action that only acts
 */
public record Action(
    String name, String parameters, String result, Function<ActionCall, JsonNode> body) {
  private static final int MAX_MILLIS = 600_000;
  private static final Set<String> NUMBERS =
      Set.of("x", "y", "ms", "timeout", "count", "depth", "width", "height", "index");
  private static final Set<String> FLAGS =
      Set.of(
          "full_page",
          "visible",
          "checked",
          "enabled",
          "interactive",
          "compact",
          "accept",
          "offline");
  private static final Set<String> LISTS = Set.of("values", "files");

  /** The arguments under their first names, each of its type. */
  public ObjectNode check(UserJson given) {
    given.only(List.of(("action " + parameters).replace("?", "").split("[ |]+", -1)));
    ObjectNode checked = Trees.object();
    for (String parameter : parameters.isEmpty() ? new String[0] : parameters.split(" ", -1)) {
      List<String> names = List.of(parameter.replace("?", "").split("\\|", -1));
      Optional<UserJson> value =
          names.stream().map(given::get).filter(UserJson::isPresent).findFirst();
      if (value.isEmpty() && !parameter.endsWith("?")) {
        throw given.get(names.get(0)).error("is required by " + name);
      }
      value.ifPresent(found -> checked.set(names.get(0), typed(names.get(0), found)));
    }
    if (name.matches("wait_for|expect|tap")
        && checked.deepCopy().remove(List.of("timeout", "state")).isEmpty()) {
      throw given.error(name + " needs one of: " + parameters.replace("?", ""));
    }
    return checked;
  }

  /** Runs it. The result is the value that was read, or where the page now is. */
  public JsonNode run(ActionCall step) {
    JsonNode value = body.apply(step);
    return value.isMissingNode() ? NullNode.instance : value;
  }

  private static JsonNode typed(String name, UserJson given) {
    if (NUMBERS.contains(name)) {
      return IntNode.valueOf(
          given.integer(
              name.matches("[xy]") ? -MAX_MILLIS : name.equals("timeout") ? 1 : 0, MAX_MILLIS, 0));
    }
    if (FLAGS.contains(name)) {
      return BooleanNode.valueOf(given.flag(false));
    }
    if (name.equals("fields")) {
      return given.json();
    }
    if (LISTS.contains(name)) {
      return Trees.array()
          .addAll(
              (given.json().isArray() ? given.items() : List.of(given))
                  .stream().map(item -> typed("", item)).toList());
    }
    if (given.json().isNumber()) {
      return TextNode.valueOf(given.json().asText());
    }
    if (given.text().isEmpty() && name.matches("selector|url|source|target|site|path|expression")) {
      throw given.error("must not be empty");
    }
    return given.json();
  }
}
