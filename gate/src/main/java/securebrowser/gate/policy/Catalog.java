package securebrowser.gate.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.zip.CRC32;
import securebrowser.common.Failure;
import securebrowser.common.TrustedFiles;
import securebrowser.config.Layout;
import securebrowser.config.json.Trees;
import securebrowser.mcp.table.Tool;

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
  public synchronized JsonNode describe(Tool tool) {
    if (tools.isMissingNode()) {
      tools = cached().orElseGet(this::build);
    }
    return tools.path(tool.toString());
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
                  TrustedFiles.read(layout.code().resolve("cache/tools.json")).orElse(new byte[0]),
                  UTF_8)
              .split("\n", 2);
      return parts.length == 2 && parts[0].equals(checksum(parts[1]))
          ? Optional.of(Trees.parse(parts[1]))
          : Optional.empty();
    } catch (Failure untrusted) {
      return Optional.empty();
    }
  }

  /**
   * Covers the body and everything that it was made from. The driver's flags are in its script, and
   * the table is in the jar.
   */
  private String checksum(String body) {
    CRC32 sum = new CRC32();
    for (String file : List.of("driver/package/package.json", "server/tools.js", "lib/mcp.jar")) {
      sum.update(TrustedFiles.read(layout.code().resolve(file)).orElse(new byte[0]));
    }
    sum.update(body.getBytes(UTF_8));
    return Long.toString(sum.getValue());
  }

  private JsonNode build() {
    ObjectNode official = Trees.object();
    upstream.get().forEach(tool -> official.set(tool.path("name").asText(), tool));
    ObjectNode built = Trees.object();
    for (Tool tool : Tool.values()) {
      built.set(tool.toString(), entry(tool, official.path(tool.toString())));
    }
    return built;
  }

  private static void dropDescriptions(JsonNode schema) {
    if (schema instanceof ObjectNode object && object.path("description").isTextual()) {
      object.remove("description");
    }
    schema.forEach(Catalog::dropDescriptions);
  }

  /** {@code official} is missing for a tool of our own. */
  private static JsonNode entry(Tool tool, JsonNode official) {
    List<JsonNode> schemas = List.of(tool.ownSchema(), official.path("inputSchema"));
    ObjectNode properties = Trees.object();
    tool.arguments.forEach(
        (name, kind) ->
            first(schemas, "/properties/" + name)
                .map(type -> kind.namesANewFile() ? Trees.object().put("type", "string") : type)
                .ifPresent(type -> properties.set(name, type)));
    if (properties.size() != tool.arguments.size()
        || (official.isMissingNode() && !tool.toString().startsWith("secure_"))) {
      throw new Failure("the server's " + tool + " does not match the policy; install again");
    }
    ObjectNode entry = Trees.object().put("name", tool.toString());
    if (tool.description.isEmpty()) {
      entry.put("description", official.path("description").asText());
    } else {
      // Every conversation pays for the list, so one sentence of ours stands for a tool and its
      // arguments.
      entry.put("description", tool.description);
      dropDescriptions(properties);
    }
    ObjectNode schema = entry.putObject("inputSchema").put("type", "object");
    schema.set("properties", properties);
    first(schemas, "/required").ifPresent(names -> schema.set("required", names));
    schema.put("additionalProperties", false);
    boolean readOnly =
        tool == Tool.SECURE_READ
            || tool == Tool.SECURE_SITES
            || official.path("type").asText().matches("readOnly|assertion");
    // Each of the two would only repeat the other.
    entry
        .putObject("annotations")
        .put(readOnly ? "readOnlyHint" : "destructiveHint", true)
        .put("openWorldHint", true);
    return entry;
  }

  private static Optional<JsonNode> first(List<JsonNode> schemas, String pointer) {
    return schemas.stream().map(schema -> schema.at(pointer)).filter(Trees::isPresent).findFirst();
  }
}
