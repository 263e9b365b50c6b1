package securebrowser.cli.action;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import securebrowser.common.Arguments;
import securebrowser.common.Failure;
import securebrowser.common.Names;
import securebrowser.common.Text;
import securebrowser.common.TrustedFiles;
import securebrowser.config.Layout;
import securebrowser.config.UserJson;
import securebrowser.config.json.Trees;

/** A flow with a description and typed parameters, as {@code flows.d} holds them. */
public final class NamedFlow {
  private enum Type {
    STRING,
    NUMBER,
    INTEGER,
    BOOLEAN;

    String word() {
      return name().toLowerCase(Locale.ROOT);
    }

    boolean fits(JsonNode value) {
      return switch (this) {
        case STRING -> value.isTextual() || value.isNumber();
        case NUMBER -> value.isNumber();
        case INTEGER -> value.isIntegralNumber();
        case BOOLEAN -> value.isBoolean();
      };
    }

    JsonNode sample() {
      return switch (this) {
        case STRING -> TextNode.valueOf("x");
        case NUMBER, INTEGER -> IntNode.valueOf(1);
        case BOOLEAN -> BooleanNode.TRUE;
      };
    }
  }

  /** The description and the default go into the tool's schema as they were written. */
  private record Parameter(Type type, JsonNode description, JsonNode fallback, boolean required) {}

  static final String PARAMETER_NAME = "[A-Za-z0-9]\\w{0,63}";
  private static final String FOLDER = "flows.d";
  private static final int MAX_DESCRIPTION = 1000;
  private static final int MAX_SCHEMA = 16_000;

  private final UserJson file;
  private final Map<String, Parameter> parameters = new LinkedHashMap<>();

  public NamedFlow(UserJson file) {
    this.file = file.only("description", "parameters", "next", "steps");
    ObjectNode samples = Trees.object();
    for (String name : namesIn(file.get("parameters").json())) {
      if (!name.startsWith("_")) {
        UserJson written =
            file.get("parameters").get(name).only("type", "description", "default", "required");
        Type type = written.get("type").choice(Type.STRING);
        parameters.put(
            name,
            new Parameter(
                type,
                written.get("description").json(),
                written.get("default").json(),
                written.get("required").flag(!written.get("default").isPresent())));
        samples.set(name, type.sample());
      }
    }
    try {
      with(samples);
    } catch (Failure e) {
      throw file.get("steps").error(Failure.describe(e));
    }
  }

  public static Optional<NamedFlow> installed(Layout layout, String name) {
    Path path = directory(layout).resolve(Names.check("flow", name) + ".json");
    return TrustedFiles.read(path)
        .map(content -> new NamedFlow(UserJson.parse(path.toString(), content)));
  }

  public static Path directory(Layout layout) {
    return layout.install().resolve(FOLDER);
  }

  /** Where a project keeps its flows, from its top. */
  public static Path projectFolder() {
    return Path.of(FOLDER);
  }

  public static Path inProject(String name) {
    return projectFolder().resolve(name + ".json");
  }

  /** A client may refuse its whole list of tools for one that has an odd schema or is too large. */
  public NamedFlow requireFitForATool() {
    if (description().length() > MAX_DESCRIPTION) {
      throw file.get("description").error("must have at most " + MAX_DESCRIPTION + " characters");
    }
    parameters.forEach(
        (name, parameter) -> {
          UserJson written = file.get("parameters").get(name);
          if (!name.matches(PARAMETER_NAME)) {
            throw written.error("a parameter's name has up to 64 letters, digits and _");
          }
          if (written.json().has("description") && !parameter.description().isTextual()) {
            throw written.get("description").error("must be text, in double quotes");
          }
        });
    if (Trees.text(schema()).length() > MAX_SCHEMA) {
      throw file.get("parameters").error("must take at most " + MAX_SCHEMA + " characters");
    }
    return this;
  }

  public String description() {
    return file.get("description").text().orElse("Runs a saved browser flow.");
  }

  /** What the agent should do afterwards. */
  Optional<JsonNode> next() {
    return Optional.ofNullable(file.json().get("next"));
  }

  public ObjectNode schema() {
    ObjectNode schema = Trees.object().put("type", "object");
    ObjectNode properties = schema.putObject("properties");
    ArrayNode required = schema.putArray("required");
    parameters.forEach(
        (name, parameter) -> {
          ObjectNode property = properties.putObject(name).put("type", parameter.type().word());
          property.set("description", parameter.description());
          property.set("default", parameter.fallback());
          property.removeIf(JsonNode::isMissingNode);
          if (parameter.required()) {
            required.add(name);
          }
        });
    return schema.put("additionalProperties", false);
  }

  /** A value from the command line, in its parameter's type where it can be read as that. */
  JsonNode parse(String name, String text) {
    Parameter parameter = parameters.get(name);
    return parameter == null
            || parameter.type() == Type.STRING
            || !text.matches("true|false|-?(0|[1-9]\\d*)(\\.\\d+)?")
        ? TextNode.valueOf(text)
        : Trees.parse(text);
  }

  public Flow with(ObjectNode given) {
    for (String name : namesIn(given)) {
      if (!parameters.containsKey(name)) {
        throw new Arguments.Wrong(
            "unknown parameter " + Text.quote(name) + "; the flow takes " + parameters.keySet());
      }
    }
    ObjectNode values = Trees.object();
    parameters.forEach(
        (name, parameter) -> {
          JsonNode value =
              given.hasNonNull(name) ? asMeant(name, given.path(name)) : parameter.fallback();
          if (Trees.isPresent(value) ? !parameter.type().fits(value) : parameter.required()) {
            throw new Arguments.Wrong(
                "the parameter " + name + " needs a value of type " + parameter.type().word());
          }
          boolean isText = parameter.type() == Type.STRING || !Trees.isPresent(value);
          values.set(name, isText ? TextNode.valueOf(value.asText("")) : value);
        });
    return Flow.of(new Placeholders(values).fill("", file.get("steps").json()));
  }

  /** A list that came from a spreadsheet has "7" or 7.0 for 7. */
  private JsonNode asMeant(String name, JsonNode written) {
    JsonNode value = written.isTextual() ? parse(name, written.asText()) : written;
    boolean whole =
        value.isFloatingPointNumber()
            && value.canConvertToLong()
            && value.asText().matches("-?\\d+\\.0+");
    return whole && Objects.requireNonNull(parameters.get(name)).type() == Type.INTEGER
        ? LongNode.valueOf(value.longValue())
        : value;
  }

  private static List<String> namesIn(JsonNode object) {
    return object.propertyStream().map(Map.Entry::getKey).toList();
  }
}
