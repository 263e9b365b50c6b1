package securebrowser.rules;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import securebrowser.config.json.Trees;

/** A named value of a query or a body. */
public record Parameter(String name, String value) {
  private static final int MAX_PARENT_CHARS = 200;
  private static final Pattern AMPERSAND = Pattern.compile("&");

  /** The pairs of a query, or of a form in the same encoding. */
  public static Stream<Parameter> in(String encoded) {
    return AMPERSAND
        .splitAsStream(encoded)
        .filter(pair -> !pair.isEmpty())
        .map(pair -> (pair.contains("=") ? pair : pair + "=").replace('+', ' ').split("=", 2))
        .map(pair -> new Parameter(Escapes.decode(pair[0]), Escapes.decode(pair[1])));
  }

  /** A JSON value's leaves, under names such as {@code user.emails[0]}. */
  public static Stream<Parameter> leaves(String name, JsonNode value) {
    if (!value.isContainerNode() || value.isEmpty()) {
      return Stream.of(
          new Parameter(name, value.isValueNode() ? value.asText() : Trees.text(value)));
    }
    // Or long keys above many values would cost their product.
    String above = name.length() > MAX_PARENT_CHARS ? name.substring(0, MAX_PARENT_CHARS) : name;
    return value.isArray()
        ? IntStream.range(0, value.size())
            .boxed()
            .flatMap(i -> leaves(above + "[" + i + "]", value.path(i)))
        : value
            .propertyStream()
            .flatMap(
                it -> leaves((above.isEmpty() ? "" : above + ".") + it.getKey(), it.getValue()));
  }

  /** The parts of its name without list indexes: {@code user[emails][0]} has user and emails. */
  List<String> steps() {
    List<String> steps = new ArrayList<>();
    for (StringTokenizer parts = new StringTokenizer(name, ".[]"); parts.hasMoreTokens(); ) {
      String step = parts.nextToken();
      if (!step.chars().allMatch(Character::isDigit)) {
        steps.add(step);
      }
    }
    return steps;
  }

  /** The last of its steps. */
  String leaf() {
    List<String> steps = steps();
    return steps.isEmpty() ? "" : steps.get(steps.size() - 1);
  }

  /** Its name as a rule spells it. */
  String dottedName() {
    return String.join(".", steps());
  }

  /** The same as {@link #in}, but split at a semicolon too, as older servers do. */
  static Stream<Parameter> onAnyServer(String encoded) {
    return in(encoded.replace(';', '&'));
  }
}
