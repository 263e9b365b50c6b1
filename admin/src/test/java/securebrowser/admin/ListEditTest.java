package securebrowser.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import securebrowser.common.Failure;
import securebrowser.common.ProfileName;
import securebrowser.common.SiteName;
import securebrowser.config.Permit;
import securebrowser.config.Rule;
import securebrowser.config.Rules;
import securebrowser.config.json.JsonText;

class ListEditTest {
  private static final Path FILE = Path.of("app.json");
  private static final String LINES =
      """
      {
        "rules": [ // mine
          "deny * /a", // first
          // about b
          "ask * /b" // second
        ]
      }
      """;

  @Test
  void removedRuleTakesItsCommentAlong_andNoOther() {
    assertThat(without(LINES, "deny * /a"))
        .isEqualTo(LINES.replace("    \"deny * /a\", // first\n", ""));
    assertThat(without(LINES, "ask * /b"))
        .isEqualTo(LINES.replace("    \"ask * /b\" // second\n", "").replace("/a\",", "/a\""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {"a | ['b', 'c']", "b | ['a', 'c']", "c | ['a', 'b']"})
  void listOnOneLineStaysOnOne(String item, String rest) {
    assertThat(without("{\"rules\": [\"a\", \"b\", \"c\"]}", item))
        .isEqualTo("{\"rules\": " + rest.replace('\'', '"') + "}");
  }

  @Test
  void unknownItemNamesTheNearest() {
    assertThatThrownBy(() -> without(LINES, "ask * /c"))
        .hasMessageContainingAll("nothing was changed", "ask * /b");
  }

  @Test
  void permitGoesBeforeTheRuleThatAsked() {
    assertThat(permitted("allow POST /b", "ask * /b"))
        .isEqualTo(LINES.replace("// first\n", "// first\n    \"allow POST /b\",\n"));
    assertThat(permitted("allow POST /a", "deny * /a"))
        .isEqualTo(LINES.replace("// mine\n", "// mine\n    \"allow POST /a\",\n"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"deny * /c", "allow POST /\u001b", "https://evil.example"})
  void permitForASiteIsAnAllowRuleOrNothing(String text) {
    assertThatThrownBy(() -> permitted(text, "")).isInstanceOf(Failure.class);
  }

  private static String permitted(String text, String before) {
    Rules rules =
        new Rules(List.of(Rule.parse("deny * /a"), Rule.parse("ask * /b")), Rules.Writes.CAREFUL);
    Permit permit =
        new Permit(
            ProfileName.DEFAULT, Optional.of(new SiteName("app")), text, Optional.of(before));
    return new String(PermitEdit.edited(permit, rules, new JsonText(FILE, LINES)), UTF_8);
  }

  private static String without(String text, String item) {
    return new String(
        new ListEdit("rules", it -> it).apply(FILE, text.getBytes(UTF_8), List.of(item), List.of()),
        UTF_8);
  }
}
