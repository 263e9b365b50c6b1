package securebrowser.cli.connect;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import securebrowser.cli.Cases;
import securebrowser.cli.system.JsonText;
import securebrowser.trees.Trees;

class SettingsTest {
  private static final Path FILE = Path.of("f");
  private static final List<String> PATH = List.of("servers", "ours");

  @TestFactory
  Stream<DynamicTest> aMemberIsSet() {
    return Cases.in(
        getClass(),
        "json-with.txt",
        text -> new JsonText(FILE, text).with(PATH, Trees.object().put("a", 1)));
  }

  @TestFactory
  Stream<DynamicTest> aMemberIsRemoved() {
    return Cases.in(getClass(), "json-without.txt", text -> new JsonText(FILE, text).without(PATH));
  }

  @TestFactory
  Stream<DynamicTest> theGuardIsAdded() {
    JsonNode guard = Trees.parse("{\"hooks\": [{\"command\": \"/new/hooks/guard-playwright\"}]}");
    return Cases.in(
        getClass(), "hooks.txt", text -> HookSettings.of("claude", FILE).withGuard(text, guard));
  }

  @TestFactory
  Stream<DynamicTest> aTableIsSet() {
    return Cases.in(
        getClass(), "toml-with.txt", text -> TomlServers.with(text, List.of("sudo", "a\"b")));
  }

  @TestFactory
  Stream<DynamicTest> aTableIsRemoved() {
    return Cases.in(getClass(), "toml-without.txt", TomlServers::without);
  }
}
