package securebrowser.cli.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import securebrowser.settings.UserJson;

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
}
