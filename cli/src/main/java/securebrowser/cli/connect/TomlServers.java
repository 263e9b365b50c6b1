package securebrowser.cli.connect;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import securebrowser.common.Failure;
import securebrowser.config.json.Trees;

/**
 * Our {@code [mcp_servers.NAME]} table in Codex's config.toml. Every other line stays as it is, so
 * the text is edited, and a parser checks the result.
 */
final class TomlServers {
  private static final TomlMapper TOML = new TomlMapper();
  private static final String SERVERS = "mcp_servers";
  private static final String HEADER = "[" + SERVERS + "." + Client.SERVER + "]\n";

  /** A header, a key with its value, or a line with neither; and the header that it comes under. */
  private record Statement(String text, ObjectNode value, ObjectNode table) {}

  private TomlServers() {}

  static ObjectNode parse(String text) {
    try {
      return TOML.readValue(text, ObjectNode.class);
    } catch (JsonProcessingException e) {
      // The parser's message could quote the file, which may hold keys.
      throw new Failure(
          "config.toml is not valid TOML"
              + (e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr())
              + "; correct it, then try again");
    }
  }

  /** Sets these keys of our server. The user's other keys, such as time-outs, are kept. */
  static String with(String text, ObjectNode keys) {
    ObjectNode own = ownIn(parse(text)) instanceof ObjectNode old ? old : Trees.object();
    ObjectNode wanted = own.deepCopy().setAll(keys);
    if (wanted.equals(own)) {
      return text;
    }
    StringBuilder lines = new StringBuilder();
    keys.forEachEntry((key, value) -> lines.append(key + " = " + Trees.text(value) + "\n"));
    StringBuilder edited = new StringBuilder();
    boolean found = false;
    for (Statement statement : statements(text)) {
      boolean ours = statement.table().equals(parse(HEADER));
      if (ours && !found) {
        edited.append(ended(statement.text())).append(lines);
        found = true;
      } else if (!ours
          || statement.value().propertyStream().noneMatch(it -> keys.has(it.getKey()))) {
        edited.append(statement.text());
      }
    }
    String appended = (text.isEmpty() ? "" : ended(text) + "\n") + HEADER + lines;
    return checked(text, found ? edited.toString() : appended, wanted);
  }

  static String without(String text) {
    if (ownIn(parse(text)).isMissingNode()) {
      return text;
    }
    StringBuilder rest = new StringBuilder();
    for (Statement statement : statements(text)) {
      // A comment at the end of our table belongs to what follows it.
      if (ownIn(statement.table()).isMissingNode() || statement.text().strip().startsWith("#")) {
        rest.append(statement.text());
      }
    }
    return checked(
        text, rest.toString().replaceFirst("(\\r?\\n)\\s*\\z", "$1"), MissingNode.getInstance());
  }

  private static JsonNode ownIn(JsonNode settings) {
    return settings.path(SERVERS).path(Client.SERVER);
  }

  /**
   * Returns the edited text if it parses, has our server as wanted, and differs in nothing else.
   */
  private static String checked(String text, String edited, JsonNode wanted) {
    if (tryParse(edited)
        .filter(after -> ownIn(after).equals(wanted) && others(after).equals(others(parse(text))))
        .isEmpty()) {
      throw new Failure(
          "config.toml lists its servers inline; write them as [mcp_servers.NAME] tables, then try again");
    }
    return edited;
  }

  private static JsonNode others(ObjectNode settings) {
    if (!settings.has(SERVERS) || settings.path(SERVERS).isObject()) {
      settings.withObjectProperty(SERVERS).remove(Client.SERVER);
    }
    return settings;
  }

  // A statement ends at the first line end up to which it parses by itself.
  private static List<Statement> statements(String text) {
    List<Statement> statements = new ArrayList<>();
    ObjectNode table = Trees.object();
    String pending = "";
    for (String line : text.split("(?<=\\n)", -1)) {
      pending += line;
      Optional<ObjectNode> value = tryParse(pending);
      if (value.isPresent()) {
        table = pending.strip().startsWith("[") ? value.get() : table;
        statements.add(new Statement(pending, value.get(), table));
        pending = "";
      }
    }
    return statements;
  }

  private static Optional<ObjectNode> tryParse(String text) {
    try {
      return Optional.of(parse(text));
    } catch (Failure invalid) {
      return Optional.empty();
    }
  }

  private static String ended(String text) {
    return text.endsWith("\n") ? text : text + "\n";
  }
}
