package securebrowser.cli.connect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import securebrowser.config.Layout;
import securebrowser.config.json.JsonText;
import securebrowser.config.json.Trees;

/** Our entry in the text of a client's list of MCP servers. The user's other keys stay. */
record ServerList(Client client, Path file, String text) {
  // Codex and Gemini hide this from a server unless told, and ssh may need it for its key.
  private static final String SSH_AGENT = "SSH_AUTH_SOCK";

  Optional<ServerCommand> launch() {
    if (client.usesToml()) {
      return ServerCommand.in(TomlServers.command(text));
    }
    JsonNode entry = new JsonText(file, text).get(key());
    return ServerCommand.in(
        Stream.concat(Stream.of(entry.path("command")), entry.path("args").valueStream())
            .map(JsonNode::asText)
            .toList());
  }

  String without() {
    return client.usesToml()
        ? StartupGrace.without(TomlServers.without(text))
        : new JsonText(file, text).without(key());
  }

  String with(ServerCommand launch, Layout layout) {
    List<String> command = launch.command(client, layout);
    if (client.usesToml()) {
      String edited = StartupGrace.with(TomlServers.with(text, command));
      return launch.usesSsh() ? TomlServers.passing(edited, SSH_AGENT) : edited;
    }
    JsonText json = new JsonText(file, text);
    ObjectNode entry = json.get(key()) instanceof ObjectNode old ? old.deepCopy() : Trees.object();
    entry.remove(List.of("url", "httpUrl"));
    entry
        .put("command", command.get(0))
        .set("args", Trees.strings(command.subList(1, command.size())));
    if (client.name().matches("claude|vscode")) {
      entry.put("type", "stdio");
    }
    if (client.name().equals("gemini") && launch.usesSsh() && !entry.path("env").has(SSH_AGENT)) {
      entry.withObjectProperty("env").put(SSH_AGENT, "$" + SSH_AGENT);
    }
    return json.with(key(), entry);
  }

  private List<String> key() {
    return List.of(client.serversKey(), Client.SERVER);
  }
}
