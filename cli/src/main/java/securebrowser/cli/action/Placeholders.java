package securebrowser.cli.action;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.net.URLEncoder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import securebrowser.common.Arguments;
import securebrowser.config.json.Trees;
import securebrowser.console.JsonOutput;

/** Puts a flow's parameters where its steps say {@code {{name}}}, as data in each kind of place. */
record Placeholders(ObjectNode values) {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{\\s*(\\w+)\\s*}}");
  private static final Pattern IN_SCRIPT = Pattern.compile("(['\"`]?)\\{\\{\\s*(\\w+)\\s*}}\\1");
  // Possessive, since the stack would not hold the ways back through a long selector.
  private static final Pattern QUOTED =
      Pattern.compile("\\\\.|\"(?:\\\\.|[^\"\\\\])*+\"|'(?:\\\\.|[^'\\\\])*+'");

  JsonNode fill(String key, JsonNode template) {
    if (template.isArray()) {
      return Trees.array().addAll(template.valueStream().map(item -> fill(key, item)).toList());
    }
    if (template.isObject()) {
      ObjectNode filled = Trees.object();
      String action = template.path("action").asText().strip();
      boolean script = action.equals("eval");
      boolean request = action.equals("request");
      template.forEachEntry(
          (name, member) ->
              filled.set(
                  name,
                  name.equals("action") || name.startsWith("_") || (request && name.equals("body"))
                      ? member
                      : fill(
                          key.equals("fields") ? "selector" : script ? "script" : name, member)));
      if (request && template.has("body")) {
        filled.set("body", inBody(template.path("body"), template.path("content_type").asText()));
      }
      return filled;
    }
    String text = template.asText();
    Matcher found = PLACEHOLDER.matcher(text);
    if (!found.find()) {
      return template;
    }
    if (key.equals("script")) {
      // The values never enter the source: it only names them.
      String source =
          IN_SCRIPT.matcher(text).replaceAll(use -> "flowParameters." + checked(use.group(2)));
      return TextNode.valueOf(
          "(flowParameters => eval(%s))(JSON.parse(%s))"
              .formatted(Trees.quote(source), Trees.quote(Trees.text(values))));
    }
    boolean selector = key.matches("selector|source|target");
    if (!selector && found.matches()) {
      return values.get(checked(found.group(1)));
    }
    return TextNode.valueOf(
        found.replaceAll(
            use -> {
              String plain = JsonOutput.plain(values.get(checked(use.group(1))));
              return Matcher.quoteReplacement(
                  selector
                      ? inSelector(plain, text.substring(0, use.start()))
                      : key.equals("url")
                          ? URLEncoder.encode(plain, UTF_8).replace("+", "%20")
                          : plain);
            }));
  }

  /** A request's body: JSON as it is, or a text of that type. */
  private JsonNode inBody(JsonNode body, String type) {
    String text = body.asText();
    if (body.isContainerNode() || PLACEHOLDER.matcher(text).matches()) {
      return inData(body);
    }
    boolean json =
        type.isEmpty() ? text.matches("(?s)\\s*(\\[|\\{(?!\\{)).*") : type.contains("json");
    if (json && PLACEHOLDER.matcher(text).find()) {
      throw new Arguments.Wrong(
          "a value inside a text could break its JSON; give the body as an object or a list");
    }
    return fill(type.isEmpty() || type.contains("urlencoded") ? "url" : "text", body);
  }

  /** Here a key such as url or action is the site's word, and means nothing to us. */
  private JsonNode inData(JsonNode data) {
    if (data.isArray()) {
      return Trees.array().addAll(data.valueStream().map(this::inData).toList());
    }
    if (data.isObject()) {
      ObjectNode filled = Trees.object();
      data.forEachEntry((name, member) -> filled.set(name, inData(member)));
      return filled;
    }
    return fill("text", data);
  }

  /** Whether the start of a selector has a quote that is still open. */
  static boolean endsInQuotes(String before) {
    return !QUOTED.matcher(before).replaceAll("").matches("[^\"']*");
  }

  private String checked(String name) {
    if (!values.has(name)) {
      throw new Arguments.Wrong("{{" + name + "}} is not among the flow's parameters");
    }
    return name;
  }

  private static String inSelector(String value, String before) {
    // XPath has no escapes.
    boolean xpath = before.matches("(?s)(.*>>)?\\s*(xpath=|\\(*//|\\.\\.).*");
    if (value.chars().anyMatch(Character::isISOControl)
        || (xpath && !value.matches("[^\"'\\\\]*"))) {
      throw new Arguments.Wrong(
          "a value in a selector cannot hold a control character, nor in XPath a quote");
    }
    if (endsInQuotes(before)) {
      return value.replaceAll("[\\\\\"']", "\\\\$0");
    }
    if (before.endsWith("=")) {
      return Trees.quote(value);
    }
    return value
        .codePoints()
        .mapToObj(
            c ->
                Character.isLetterOrDigit(c) || c == '-' || c == '_'
                    ? Character.toString(c)
                    : "\\" + Integer.toHexString(c) + " ")
        .collect(joining());
  }
}
