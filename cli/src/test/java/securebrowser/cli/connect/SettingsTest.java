package securebrowser.cli.connect;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import securebrowser.cli.Cases;
import securebrowser.config.json.JsonText;
import securebrowser.config.json.Trees;
import securebrowser.console.HookSettings;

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
        getClass(),
        "toml-with.txt",
        text ->
            TomlServers.with(
                text,
                Trees.object().put("command", "sudo").set("args", Trees.strings(List.of("a\"b")))));
  }

  @TestFactory
  Stream<DynamicTest> codexIsToldToWait() {
    return Cases.in(
        getClass(),
        "toml-grace.txt",
        text -> {
          assertThat(StartupGrace.without(StartupGrace.with(text))).isEqualTo(text);
          return StartupGrace.with(text);
        });
  }

  @TestFactory
  Stream<DynamicTest> aRegistrationIsRead() {
    return Cases.in(
        getClass(),
        "toml-launch.txt",
        text ->
            new ServerList(Client.of("codex", Optional.of(FILE)), FILE, text)
                .launch()
                .map(ServerCommand::toString)
                .orElse("not ours"));
  }

  @TestFactory
  Stream<DynamicTest> cursorsGuardIsAdded_andRemoved() {
    HookSettings settings = HookSettings.of("cursor", FILE);
    JsonNode guard = Trees.parse("{\"command\": \"sh -c '/x/hooks/guard-playwright || exit 2'\"}");
    return Cases.in(
        getClass(),
        "hooks-cursor.txt",
        text -> {
          String edited = settings.withGuard(text, guard);
          assertThat(edited).contains("\"version\"", "beforeShellExecution", "beforeMCPExecution");
          assertThat(settings.withGuard(edited, guard)).isEqualTo(edited);
          return settings.withoutGuard(edited).replaceAll("\\s", "");
        });
  }

  @Test
  void instructionsThatAnEditorSavedWithCrLfAreCurrent() {
    String saved = Instructions.with("mine\n", "one\ntwo\n").replace("\n", "\r\n");
    assertThat(Instructions.with(saved, "one\ntwo\n")).isEqualTo(saved);
    assertThat(Instructions.with(saved, "three\n")).contains("three").doesNotContain("two");
    assertThat(Instructions.without(saved)).isEqualTo("mine\r\n");
  }

  @TestFactory
  Stream<DynamicTest> aTableIsRemoved() {
    return Cases.in(getClass(), "toml-without.txt", TomlServers::without);
  }
}
