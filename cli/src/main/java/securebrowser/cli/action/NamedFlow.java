package securebrowser.cli.action;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import securebrowser.common.Arguments;
import securebrowser.common.Failure;
import securebrowser.common.Names;
import securebrowser.common.Text;
import securebrowser.common.config.Layout;
import securebrowser.common.json.Json;
import securebrowser.common.json.UserJson;
import securebrowser.common.os.TrustedFiles;

/** A flow with a description and typed parameters, as {@code flows.d} holds them. */
public final class NamedFlow {
  private enum Type {
    STRING,
    NUMBER,
    INTEGER,
    BOOLEAN
  }

  private final UserJson file;
  private final Json properties = Json.object();
  private final Json required = Json.array();

  public NamedFlow(UserJson file) {
    this.file = file.only("description", "parameters", "next", "steps");
    Json samples = Json.object();
    for (String name : file.get("parameters").json().members().keySet()) {
      UserJson parameter = file.get("parameters").get(name);
      if (!name.startsWith("_")) {
        Type type =
            parameter
                .only("type", "description", "default", "required")
                .get("type")
                .choice(Type.STRING);
        properties.put(
            name,
            Json.object()
                .put("type", type.name().toLowerCase(Locale.ROOT))
                .put("description", parameter.get("description").json())
                .put("default", parameter.get("default").json()));
        samples.put(
            name,
            type == Type.STRING ? Json.of("x") : type == Type.BOOLEAN ? Json.of(true) : Json.of(1));
        if (parameter.get("required").flag(!parameter.get("default").isPresent())) {
          required.add(name);
        }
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
    return layout.install().resolve("flows.d");
  }

  public String description() {
    return file.get("description").text().orElse("Runs a saved browser flow.");
  }

  /** What the agent should do afterwards. */
  public Json next() {
    return file.get("next").json();
  }

  public Json schema() {
    return Json.object()
        .put("type", "object")
        .put("properties", properties)
        .put("required", required)
        .put("additionalProperties", false);
  }

  /** A value from the command line, in its parameter's type where it can be read as that. */
  public Json parse(String name, String text) {
    return properties.get(name).get("type").asString("string").equals("string")
            || !text.matches("true|false|-?(0|[1-9]\\d*)(\\.\\d+)?")
        ? Json.of(text)
        : Json.parse(text);
  }

  public Flow with(Json given) {
    for (String name : given.members().keySet()) {
      if (!properties.has(name)) {
        throw new Arguments.Wrong(
            "unknown parameter "
                + Text.quote(name)
                + "; the flow takes "
                + properties.members().keySet());
      }
    }
    Json values = Json.object();
    properties
        .members()
        .forEach(
            (name, rule) -> {
              Json value = given.get(name).isPresent() ? given.get(name) : rule.get("default");
              String type = rule.get("type").asString();
              boolean fits =
                  type.equals("integer")
                      ? value.toString().matches("-?\\d+")
                      : value.type().name().equalsIgnoreCase(type);
              if (value.isPresent() ? !fits : required.items().contains(Json.of(name))) {
                throw new Arguments.Wrong(
                    "the parameter " + name + " needs a value of type " + type);
              }
              values.put(name, value.isPresent() ? value : Json.of(""));
            });
    return Flow.of(new Placeholders(values).fill("", file.get("steps").json()));
  }
}
