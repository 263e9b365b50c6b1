package securebrowser.gate.policy;

import static java.util.stream.Collectors.joining;

import securebrowser.common.Text;
import securebrowser.common.json.Json;
import securebrowser.mcp.RpcError;

/** Rebuilds a call's arguments from what the tool's schema names, so nothing else travels on. */
public final class Schema {
  private Schema() {}

  /**
   * Returns the checked copy.
   *
   * @throws RpcError for an argument that does not exist
   * @throws ToolError for a wrong value
   */
  public static Json rebuild(Json schema, Json value, String path) {
    for (Json option : schema.get("anyOf").items()) {
      if (fits(option, value)) {
        return rebuild(option, value, path);
      }
    }
    if (!fits(schema, value)) {
      throw wrong(path, "must be " + expectation(schema));
    }
    return switch (value.type()) {
      case OBJECT -> object(schema, value, path);
      case ARRAY ->
          Json.array(
              value.items().stream()
                  .map(item -> rebuild(schema.get("items"), item, path))
                  .toList());
      default -> value;
    };
  }

  private static Json object(Json schema, Json value, String path) {
    Json rebuilt = Json.object();
    value
        .members()
        .forEach(
            (key, member) -> {
              Json rule =
                  schema.get("properties").has(key)
                      ? schema.get("properties").get(key)
                      : schema.get("additionalProperties");
              if (!rule.is(Json.Type.OBJECT)) {
                throw new RpcError(
                    RpcError.INVALID_PARAMS,
                    "unknown argument %s; %s takes %s"
                        .formatted(
                            Text.quote(key), path, schema.get("properties").members().keySet()));
              }
              // Some clients send null for what they leave out.
              if (member.isPresent() || fits(rule, member)) {
                rebuilt.put(key, rebuild(rule, member, path + "." + Text.oneLine(key, 64)));
              }
            });
    for (String key : schema.get("required").asStrings()) {
      if (!rebuilt.has(key)) {
        throw wrong(path + "." + key, "is required");
      }
    }
    return rebuilt;
  }

  private static boolean fits(Json schema, Json value) {
    if (schema.has("anyOf")) {
      return schema.get("anyOf").items().stream().anyMatch(option -> fits(option, value));
    }
    String type = schema.get("type").asString("");
    double number = value.asDouble(0);
    return value.type().name().equalsIgnoreCase(type.equals("integer") ? "number" : type)
        && (!schema.has("enum") || schema.get("enum").items().contains(value))
        && Double.isFinite(number)
        && (!type.equals("integer") || number == Math.rint(number))
        && number >= schema.get("minimum").asDouble(number)
        && number <= schema.get("maximum").asDouble(number);
  }

  private static String expectation(Json schema) {
    if (schema.has("anyOf")) {
      return schema.get("anyOf").items().stream().map(Schema::expectation).collect(joining(" or "));
    }
    return schema.has("enum")
        ? "one of " + schema.get("enum")
        : "of type "
            + schema.get("type").asString("")
            + (schema.has("minimum")
                ? ", from " + schema.get("minimum") + " to " + schema.get("maximum")
                : "");
  }

  private static ToolError wrong(String path, String problem) {
    return new ToolError(ToolError.Code.BAD_ARGUMENT, path + " " + problem);
  }
}
