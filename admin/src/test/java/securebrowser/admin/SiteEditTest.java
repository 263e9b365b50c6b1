package securebrowser.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import securebrowser.config.UserJson;
import securebrowser.config.json.JsonText;

class SiteEditTest {
  private static final String FILE =
      "// Ours.\r\n{\r\n  \"origin\": \"https://a.example\", // Not the old one.\r\n  \"success\": \"h1\",\r\n  \"secrets\": {\"password\": \"local:a\",},\r\n}\r\n";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      success       | [name=x]                             | /success       | "[name=x]"
      success       | true                                 | /success       | "true"
      success       | a", "evaluate": "allow               | /evaluate      | ~~
      success       | null                                 | /success       | ~~
      http_auth     | TRUE                                 | /http_auth     | true
      login_origins | https://b.example, https://c.example | /login_origins | ["https://b.example","https://c.example"]
      human_signals | Call us, please                      | /human_signals | ["Call us, please"]
      secrets.totp  | local:seed                           | /secrets       | {"totp":"local:seed","password":"local:a"}
      selectors.user | #name                               | /selectors     | {"user":"#name"}
      steps         | [{"click": "a"}]                     | /steps         | [{"click":"a"}]
      """)
  void valueHasItsKeysType_andCommentsStay(
      String key, String value, String pointer, String expected) {
    byte[] edited =
        SiteEdit.apply(Path.of("a.json"), ("\uFEFF" + FILE).getBytes(UTF_8), key, value);
    assertThat(UserJson.parse("a.json", edited).json().at(pointer)).hasToString(expected);
    assertThat(new String(edited, UTF_8)).contains("// Ours.", "// Not the old one.");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[\"deny * /a\" // Why.\r\n]",
        "[\n\"deny * /a\", // Why.\n]",
        "[/* Why. */ \"deny * /a\"]"
      })
  void newRuleGoesLast_andOnlyOnce(String list) {
    List<String> key = List.of("rules");
    String edited = "{\"rules\": " + list + "}";
    for (int i = 0; i < 2; i++) {
      edited = new JsonText(Path.of("a.json"), edited).withItem(key, TextNode.valueOf("ask * /b"));
    }
    assertThat(new JsonText(Path.of("a.json"), edited).get(key))
        .hasToString("[\"deny * /a\",\"ask * /b\"]");
    assertThat(edited).containsPattern("(?s)Why.*ask");
  }
}
