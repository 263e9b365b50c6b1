package securebrowser.gate.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import securebrowser.common.Failure;
import securebrowser.common.TrustedFiles;
import securebrowser.config.Layout;
import securebrowser.config.Resources;
import securebrowser.config.json.Trees;

/**
 * The descriptions of the tools in the policy, cut down to their allowed arguments. The installer
 * caches them, so that listing tools starts no driver; a cache that does not check out is a miss.
 */
public final class Catalog {
  private final Layout layout;
  private final Supplier<JsonNode> upstream;
  private JsonNode tools = MissingNode.getInstance();

  /** {@code upstream} asks the driver for its own descriptions. */
  public Catalog(Layout layout, Supplier<JsonNode> upstream) {
    this.layout = layout;
    this.upstream = upstream;
  }

  /** A tool's entry in {@code tools/list}. */
  public synchronized JsonNode describe(String name) {
    if (tools.isMissingNode()) {
      tools = cached().orElseGet(this::build);
    }
    return tools.path(name);
  }

  /** What the installer writes to {@code cache/tools.json}. */
  public String cacheContent() {
    String body = Trees.text(build());
    return checksum(body) + "\n" + body;
  }

  private Optional<JsonNode> cached() {
    try {
      String[] parts =
          new String(
                  TrustedFiles.read(layout.install().resolve("cache/tools.json"))
                      .orElse(new byte[0]),
                  UTF_8)
              .split("\n", 2);
      return parts.length == 2 && parts[0].equals(checksum(parts[1]))
          ? Optional.of(Trees.parse(parts[1]))
          : Optional.empty();
    } catch (Failure untrusted) {
      return Optional.empty();
    }
  }

  /** Covers the body and everything that it was made from. The driver's flags are in its script. */
  private String checksum(String body) {
    CRC32 sum = new CRC32();
    for (String file : List.of("driver/package/package.json", "server/tools.js")) {
      sum.update(TrustedFiles.read(layout.install().resolve(file)).orElse(new byte[0]));
    }
    sum.update(
        (ToolPolicy.TABLE
                + Resources.text(Catalog.class, "own-tools.json")
                + Resources.text(Catalog.class, "descriptions.json")
                + body)
            .getBytes(UTF_8));
    return Long.toString(sum.getValue());
  }

  private JsonNode build() {
    List<JsonNode> sources =
        Stream.of(upstream.get(), Trees.parse(Resources.text(Catalog.class, "own-tools.json")))
            .flatMap(JsonNode::valueStream)
            .toList();
    JsonNode descriptions = Trees.parse(Resources.text(Catalog.class, "descriptions.json"));
    ObjectNode built = Trees.object();
    for (ToolPolicy.Rule rule : ToolPolicy.RULES.values()) {
      List<JsonNode> parts =
          sources.stream()
              .filter(source -> source.path("name").asText().equals(rule.name()))
              .toList();
      ObjectNode properties = Trees.object();
      for (JsonNode part : parts) {
        JsonNode offered = part.at("/inputSchema/properties");
        rule.arguments()
            .forEach(
                (name, kind) -> {
                  if (offered.has(name)) {
                    properties.set(
                        name,
                        kind.namesANewFile()
                            ? Trees.object().put("type", "string")
                            : offered.path(name));
                  }
                });
      }
      if (parts.isEmpty() || properties.size() != rule.arguments().size()) {
        throw new Failure(
            "the server's " + rule.name() + " does not match the policy; install again");
      }
      // Every conversation pays for the list, so one sentence of ours stands for a tool and its
      // arguments.
      JsonNode description = descriptions.path(rule.name());
      if (description.isTextual()) {
        dropDescriptions(properties);
      }
      built.set(
          rule.name(),
          entry(
              parts.get(0),
              description.asText(parts.get(0).path("description").asText()),
              properties));
    }
    return built;
  }

  private static void dropDescriptions(JsonNode schema) {
    if (schema instanceof ObjectNode object && object.path("description").isTextual()) {
      object.remove("description");
    }
    schema.forEach(Catalog::dropDescriptions);
  }

  private static JsonNode entry(JsonNode tool, String description, JsonNode properties) {
    ObjectNode entry =
        Trees.object().put("name", tool.path("name").asText()).put("description", description);
    ObjectNode schema = entry.putObject("inputSchema").put("type", "object");
    schema.set("properties", properties);
    if (tool.path("inputSchema").has("required")) {
      schema.set("required", tool.at("/inputSchema/required"));
    }
    schema.put("additionalProperties", false);
    boolean readOnly = tool.path("type").asText().matches("readOnly|assertion");
    entry
        .putObject("annotations")
        .put("readOnlyHint", readOnly)
        .put("destructiveHint", !readOnly)
        .put("openWorldHint", true);
    return entry;
  }
}
