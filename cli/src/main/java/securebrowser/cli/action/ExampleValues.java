package securebrowser.cli.action;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.net.URLEncoder;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import securebrowser.common.Arguments;
import securebrowser.common.Failure;
import securebrowser.common.Text;
import securebrowser.config.json.Trees;
import securebrowser.mcp.table.Action;
import securebrowser.mcp.table.StepKey;

/**
 * Puts {@code {{name}}} where a step has the value that a worked example used. It is the reverse of
 * {@link Placeholders}, so it leaves a place alone where that would not restore the value.
 */
final class ExampleValues {
  // The value 1 is no part of 12, of 1.5 or of %21.
  private static final String WHOLE_WORD =
      "(?:(?<![\\p{L}\\p{N}%%])(?<!\\d[.,])|(?<=%%\\p{XDigit}{2}))(%s)(?![\\p{L}\\p{N}]|(?<=\\d)[.,]\\d)";

  private final Map<String, String> names = new HashMap<>();
  private final Set<String> used = new HashSet<>();
  private final Set<String> numbers = new HashSet<>();

  /** {@code values} has each parameter's value in the example. */
  ExampleValues(Map<String, String> values) {
    values.forEach(
        (name, value) -> {
          if (value.isBlank() || names.put(value, name) != null) {
            throw new Arguments.Wrong(
                "the parameter %s needs the value that the example used, which no other may have"
                    .formatted(name));
          }
        });
  }

  void replaceIn(ObjectNode step) {
    for (StepKey key : Action.named(step.path("action").asText()).keys) {
      if (step.has(key.name())) {
        step.set(key.name(), replaced(key, step.path(key.name())));
      }
    }
  }

  /** The type of a parameter. Throws if no step had its value. */
  String typeOf(String name, String value) {
    if (!used.contains(name)) {
      throw new Arguments.Wrong(
          "no step has %s, the value of %s, as whole words in a text, a selector or one part of an address; give it as the steps show it"
              .formatted(Text.quote(value), name));
    }
    return numbers.contains(name) ? "number" : "string";
  }

  private JsonNode replaced(StepKey key, JsonNode value) {
    if (key.name().equals("url")) {
      return inAddress(value.asText());
    }
    return switch (key.type()) {
      case ELEMENT -> inSelector(value.asText());
      case TEXT, LIST -> inData(value);
      case JSON -> inBody(value);
      default -> value;
    };
  }

  private JsonNode inAddress(String url) {
    if (names.containsKey(url)) {
      return inData(TextNode.valueOf(url));
    }
    return replace(
        url,
        value -> {
          String encoded = URLEncoder.encode(value, UTF_8);
          return Stream.of(encoded, encoded.replace("+", "%20"), value)
              .filter(form -> form.matches("[^/?&=#]*"));
        },
        before -> !before.matches("(\\w*|\\w+://[^/?#]*)"));
  }

  /** Outside quotes, a word is more often the selector's own, such as a tag or a position. */
  private JsonNode inSelector(String selector) {
    return replace(
        selector,
        value -> Stream.of(value, value.replaceAll("[\\\\\"]", "\\\\$0")),
        before -> Placeholders.endsInQuotes(before) || before.matches("(?s).*([#_-]|text=)"));
  }

  /** Only a JSON body can take any value as data. */
  private JsonNode inBody(JsonNode body) {
    if (!body.isTextual() || names.containsKey(body.asText())) {
      return inData(body);
    }
    try {
      JsonNode parsed = Trees.parse(body.asText());
      JsonNode replaced = inData(parsed);
      return parsed.isContainerNode() && !replaced.equals(parsed) ? replaced : body;
    } catch (Failure noJson) {
      return body;
    }
  }

  private JsonNode inData(JsonNode value) {
    if (value.isArray()) {
      return Trees.array().addAll(value.valueStream().map(this::inData).toList());
    }
    if (value.isObject()) {
      ObjectNode replaced = Trees.object();
      value.forEachEntry((name, member) -> replaced.set(name, inData(member)));
      return replaced;
    }
    String name = names.get(value.asText());
    if (value.isNumber() && name != null) {
      numbers.add(name);
      return TextNode.valueOf(use(name));
    }
    return value.isTextual() ? replace(value.asText(), Stream::of, any -> true) : value;
  }

  /** {@code forms} are the ways to write a value there; {@code fits} is asked of what precedes. */
  private JsonNode replace(
      String text, Function<String, Stream<String>> forms, Predicate<String> fits) {
    Map<String, String> byForm = new HashMap<>();
    names.forEach((value, name) -> forms.apply(value).forEach(form -> byForm.put(form, name)));
    String longestFirst =
        byForm.keySet().stream()
            .sorted(Comparator.comparing(String::length).reversed())
            .map(Pattern::quote)
            .collect(joining("|"));
    return TextNode.valueOf(
        Pattern.compile("\\{\\{\\w+}}|" + WHOLE_WORD.formatted(longestFirst))
            .matcher(text)
            .replaceAll(
                found -> {
                  String name = byForm.get(found.group());
                  return Matcher.quoteReplacement(
                      name != null && fits.test(text.substring(0, found.start()))
                          ? use(name)
                          : found.group());
                }));
  }

  private String use(String name) {
    used.add(name);
    return "{{" + name + "}}";
  }
}
