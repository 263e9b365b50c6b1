package securebrowser.gate.policy;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import securebrowser.common.Text;
import securebrowser.config.UserJson;
import securebrowser.config.json.Trees;
import securebrowser.mcp.RpcError;
import securebrowser.mcp.table.CodedMessage;

/** Rebuilds a call's arguments from what the tool's schema names, so nothing else travels on. */
public final class Schema {
  private Schema() {}

  /**
   * Returns the checked copy.
   *
   * @throws RpcError for an argument that does not exist
   * @throws ToolError for a wrong value
   */
  public static ObjectNode rebuild(JsonNode schema, ObjectNode value, String path) {
    ObjectNode rebuilt = Trees.object();
    JsonNode properties = schema.path("properties");
    value.forEachEntry(
        (key, member) -> {
          JsonNode rule =
              properties.has(key) ? properties.path(key) : schema.path("additionalProperties");
          if (!rule.isObject()) {
            List<String> known = properties.propertyStream().map(Map.Entry::getKey).toList();
            throw new RpcError(
                RpcError.INVALID_PARAMS,
                "unknown argument %s; %s takes %s%s"
                    .formatted(
                        Text.quote(key),
                        path,
                        known,
                        known.size() < 2
                            ? ""
                            : ", of which the nearest is "
                                + (key.matches("ref|selector") && known.contains("target")
                                    ? "target"
                                    : UserJson.nearest(key, known))));
          }
          // Some clients send null for what they leave out.
          if (!member.isNull() || fits(rule, member)) {
            rebuilt.set(key, copy(rule, member, path + "." + Text.oneLine(key, 64)));
          }
        });
    for (JsonNode key : schema.path("required")) {
      if (!rebuilt.has(key.asText())) {
        throw wrong(path + "." + key.asText(), "is required");
      }
    }
    return rebuilt;
  }

  private static JsonNode copy(JsonNode schema, JsonNode value, String path) {
    for (JsonNode option : schema.path("anyOf")) {
      if (fits(option, value)) {
        return copy(option, value, path);
      }
    }
    if (!fits(schema, value)) {
      throw wrong(path, "must be " + expectation(schema));
    }
    if (value.isArray()) {
      return Trees.array()
          .addAll(value.valueStream().map(item -> copy(schema.path("items"), item, path)).toList());
    }
    // With an exponent such as 1e-999999999, a later conversion to an integer would never end.
    if (value.isBigDecimal()) {
      return JsonNodeFactory.instance.numberNode(BigDecimal.valueOf(value.doubleValue()));
    }
    return value instanceof ObjectNode object ? rebuild(schema, object, path) : value;
  }

  private static boolean fits(JsonNode schema, JsonNode value) {
    if (schema.has("anyOf")) {
      return schema.path("anyOf").valueStream().anyMatch(option -> fits(option, value));
    }
    String type = schema.path("type").asText();
    double number = value.doubleValue();
    return value.getNodeType().name().equalsIgnoreCase(type.equals("integer") ? "number" : type)
        && (!schema.has("enum") || schema.path("enum").valueStream().anyMatch(value::equals))
        && Double.isFinite(number)
        && (!type.equals("integer") || number == Math.rint(number))
        && number >= schema.path("minimum").asDouble(number)
        && number <= schema.path("maximum").asDouble(number);
  }

  private static String expectation(JsonNode schema) {
    if (schema.has("anyOf")) {
      return schema.path("anyOf").valueStream().map(Schema::expectation).collect(joining(" or "));
    }
    return schema.has("enum")
        ? "one of " + Trees.text(schema.path("enum"))
        : "of type "
            + schema.path("type").asText()
            + (schema.has("minimum")
                ? ", from "
                    + Trees.text(schema.path("minimum"))
                    + " to "
                    + Trees.text(schema.path("maximum"))
                : "");
  }

  private static ToolError wrong(String path, String problem) {
    String[] toolAndKeys = path.split("\\.", 2);
    return new ToolError(
        ToolError.Code.BAD_ARGUMENT,
        CodedMessage.Code.WRONG_ARGUMENT.with(toolAndKeys[0], toolAndKeys[1], problem));
  }
}
