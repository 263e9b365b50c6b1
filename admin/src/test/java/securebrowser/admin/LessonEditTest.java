package securebrowser.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import securebrowser.common.Records;
import securebrowser.common.SiteName;
import securebrowser.config.Lesson;

class LessonEditTest {
  private static final String FILE =
      """
      {
        // The wiki.
        "origin": "https://wiki.example",
        "secrets": {"password": "local:wiki"},
        "steps": [{"fill": "#pin", "secret": "local:pin"}],
        "success": "#old"
      }
      """;
  private static final Map<String, String> PIN = Map.of("fill", "#pin", "secret", "local:pin");

  @Test
  void showsEachChange_andKeepsTheRest() {
    LessonEdit edit = edit(List.of(PIN), List.of("https://id.example"));
    assertThat(edit.changes())
        .containsExactly(
            "+ login_origins:",
            "+   \"https://id.example\"",
            "+ selectors:",
            "+   \"pass\": \"#word\"",
            "- success: \"#old\"");
    assertThat(edit.text()).contains("// The wiki.", "local:pin").doesNotContain("#old");
    assertThat(edit.newOrigins()).hasToString("[https://id.example]");
    assertThat(Exposure.ofSecrets(edit.site()))
        .contains("local:pin may be typed on https://wiki.example, https://id.example");
  }

  @Test
  void refusesAnotherSecret_orAnotherFieldForOne() {
    for (Map<String, String> step :
        List.of(
            Map.of("fill", "#pin", "secret", "local:bank"),
            Map.of("fill", "#note", "secret", "local:pin"))) {
      assertThatThrownBy(() -> edit(List.of(step), List.of()))
          .hasMessageContaining("names a secret of its own");
    }
  }

  @Test
  void isCheckedAsAnySiteFileIs() {
    assertThatThrownBy(() -> edit(List.of(), List.of("http://id.example")))
        .hasMessageContaining("https");
    assertThatThrownBy(() -> edit(List.of(Map.of("click", "a".repeat(17_000))), List.of()))
        .hasMessageContaining("16 KiB");
  }

  private static LessonEdit edit(List<Map<String, String>> steps, List<String> origins) {
    return LessonEdit.of(
        new SiteName("wiki"),
        Path.of("wiki.json"),
        FILE.getBytes(UTF_8),
        LessonEdit.parse(
            Records.bytes(
                new Lesson(steps, Map.of("pass", "#word"), origins, Optional.empty(), List.of()))));
  }
}
