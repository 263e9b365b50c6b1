package securebrowser.gate.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.zip.CRC32;
import securebrowser.common.Failure;
import securebrowser.common.Resources;
import securebrowser.common.config.Layout;
import securebrowser.common.json.Json;
import securebrowser.common.os.TrustedFiles;

/**
 * The descriptions of the tools in the policy, cut down to their allowed arguments. The installer
 * caches them, so that listing tools starts no server; a cache that does not check out is a miss.
 */
public final class Catalog {
  private final Layout layout;
  private final Supplier<Json> upstream;
  private Json tools = Json.MISSING;

  /** {@code upstream} asks the server for its own descriptions. */
  public Catalog(Layout layout, Supplier<Json> upstream) {
    this.layout = layout;
    this.upstream = upstream;
  }

  /** A tool's entry in {@code tools/list}. */
  public synchronized Json describe(String name) {
    if (!tools.isPresent()) {
      tools = cached().orElseGet(this::build);
    }
    return tools.get(name);
  }

  /** What the installer writes to {@code cache/tools.json}. */
  public String cacheContent() {
    String body = build().toString();
    return checksum(body) + "\n" + body;
  }

  private Optional<Json> cached() {
    try {
      String[] parts =
          new String(
                  TrustedFiles.read(layout.install().resolve("cache/tools.json"))
                      .orElse(new byte[0]),
                  UTF_8)
              .split("\n", 2);
      return parts.length == 2 && parts[0].equals(checksum(parts[1]))
          ? Optional.of(Json.parse(parts[1]))
          : Optional.empty();
    } catch (Failure untrusted) {
      return Optional.empty();
    }
  }

  /** Covers the body and everything that it was made from. The server's flags are in its script. */
  private String checksum(String body) {
    CRC32 sum = new CRC32();
    for (String file : List.of("driver/package/package.json", "server/tools.js")) {
      sum.update(TrustedFiles.read(layout.install().resolve(file)).orElse(new byte[0]));
    }
    sum.update(
        (ToolPolicy.TABLE + Resources.text(Catalog.class, "own-tools.json") + body)
            .getBytes(UTF_8));
    return Long.toString(sum.getValue());
  }

  private Json build() {
    List<Json> sources = new ArrayList<>(upstream.get().items());
    sources.addAll(Json.parse(Resources.text(Catalog.class, "own-tools.json")).items());
    Json built = Json.object();
    for (ToolPolicy.Rule rule : ToolPolicy.RULES.values()) {
      List<Json> parts =
          sources.stream()
              .filter(source -> source.get("name").asString().equals(rule.name()))
              .toList();
      Json properties = Json.object();
      for (Json part : parts) {
        rule.arguments()
            .forEach(
                name -> {
                  if (part.get("inputSchema").get("properties").has(name)) {
                    properties.put(name, part.get("inputSchema").get("properties").get(name));
                  }
                });
      }
      if (parts.isEmpty() || properties.members().size() != rule.arguments().size()) {
        throw new Failure(
            "the server's " + rule.name() + " does not match the policy; install again");
      }
      built.put(rule.name(), entry(parts.get(0), properties));
    }
    return built;
  }

  private static Json entry(Json tool, Json properties) {
    if (properties.has("filename")
        && !tool.get("name").asString().equals("browser_set_storage_state")) {
      properties.put(
          "filename",
          Json.object()
              .put("type", "string")
              .put("description", "Saves the result under this name in the exchange."));
    }
    boolean readOnly = tool.get("type").asString("").matches("readOnly|assertion");
    return Json.object()
        .put("name", tool.get("name"))
        .put("description", tool.get("description"))
        .put(
            "inputSchema",
            Json.object()
                .put("type", "object")
                .put("properties", properties)
                .put("required", tool.get("inputSchema").get("required"))
                .put("additionalProperties", false))
        .put(
            "annotations",
            Json.object()
                .put("title", tool.get("title"))
                .put("readOnlyHint", readOnly)
                .put("destructiveHint", !readOnly)
                .put("openWorldHint", true));
  }
}
