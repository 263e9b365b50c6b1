package securebrowser.cli.connect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.List;
import securebrowser.cli.system.JsonText;
import securebrowser.common.Failure;
import securebrowser.trees.Trees;

/** The guard's entry among a client's hooks. The user's other hooks stay. */
final class HookSettings {
  private static final String GUARD = "/hooks/guard-playwright";
  private static final List<String> KEY = List.of("hooks", "PreToolUse");

  private final JsonText file;
  private final JsonNode groups;

  HookSettings(Path path, String text) {
    file = new JsonText(path, text);
    groups = file.get(KEY);
    if (Trees.isPresent(groups) && !groups.isArray()) {
      throw new Failure(path + ": hooks.PreToolUse is no list; correct it, then try again");
    }
  }

  /** Our group of hooks for one client, from the settings that are shipped for Claude Code. */
  static JsonNode guardFor(String client, String shipped) {
    ObjectNode group = Trees.parse(shipped).withObject("/hooks/PreToolUse/0");
    if (client.equals("codex")) {
      // Its matchers have no look-ahead, and its schema no onFailure.
      group.put("matcher", "^(Bash$|mcp__)").withObject("/hooks/0").remove("onFailure");
    }
    return group;
  }

  String withGuard(JsonNode guard) {
    return file.with(
        KEY, groups.valueStream().anyMatch(guard::equals) ? groups : others().add(guard));
  }

  String withoutGuard() {
    ArrayNode others = others();
    return others.isEmpty() ? file.without(KEY) : file.with(KEY, others);
  }

  private ArrayNode others() {
    ArrayNode others = Trees.array();
    for (JsonNode group : groups.<JsonNode>deepCopy()) {
      boolean onlyGuard =
          group.path("hooks") instanceof ArrayNode hooks
              && !hooks.isEmpty()
              && hooks.removeIf(HookSettings::isGuard).isEmpty();
      if (!onlyGuard) {
        others.add(group);
      }
    }
    return others;
  }

  private static boolean isGuard(JsonNode hook) {
    return hook.path("command").asText().endsWith(GUARD);
  }
}
