package securebrowser.gate.policy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import securebrowser.common.Origin;
import securebrowser.common.Records;
import securebrowser.config.json.Trees;
import securebrowser.gate.exchange.Exchange;
import securebrowser.mcp.table.ArgumentKind;
import securebrowser.mcp.table.Tool;

/**
 * A call's arguments once each has passed the check for its kind. This is the one place where that
 * happens, for every tool.
 *
 * @param values what the tool gets, and the driver may be sent
 * @param output the name under which to save the result
 */
public record CheckedArguments(ObjectNode values, Optional<String> output) {
  /** The checks that need the browser which will run the call. */
  public interface Browser {
    /** Throws if the browser may not go there. */
    void requireReachable(WebUrl url, Origin origin);

    /** Copies files from the exchange, and returns the ids under which the driver knows them. */
    List<String> upload(List<String> paths);

    /** Returns the script that runs the agent's only where it may. */
    String guard(String script);
  }

  /** {@code given} has passed the tool's schema. */
  public static CheckedArguments of(Tool tool, ObjectNode given, Browser browser) {
    ObjectNode values = Trees.object();
    Optional<String> output = Optional.empty();
    for (Map.Entry<String, ArgumentKind> argument : tool.arguments.entrySet()) {
      if (given.has(argument.getKey())) {
        JsonNode checked = check(argument.getValue(), given.path(argument.getKey()), browser);
        if (argument.getValue() == ArgumentKind.OUTPUT) {
          output = Optional.of(checked.asText());
        } else {
          values.set(argument.getKey(), checked);
        }
      }
    }
    return new CheckedArguments(values, output);
  }

  /** The values as one of our own tools takes them. */
  public <T> T as(Class<T> type) {
    return Records.read(values, type);
  }

  private static JsonNode check(ArgumentKind kind, JsonNode value, Browser browser) {
    return switch (kind) {
      case PLAIN -> value;
      case URL -> {
        WebUrl url = new WebUrl(value.asText());
        url.origin().ifPresent(origin -> browser.requireReachable(url, origin));
        yield TextNode.valueOf(url.text());
      }
      case PATH ->
          value.isArray()
              ? Trees.strings(browser.upload(value.valueStream().map(JsonNode::asText).toList()))
              : TextNode.valueOf(browser.upload(List.of(value.asText())).get(0));
      case SCRIPT -> TextNode.valueOf(browser.guard(value.asText()));
      case OUTPUT, PRODUCT -> TextNode.valueOf(Exchange.baseName(value.asText()));
    };
  }
}
