package securebrowser.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import securebrowser.common.Origin;
import securebrowser.common.SiteName;

class SiteTest {
  private static final String CLEAN =
      "{\n\"origin\": \"https://app.example.com\",\n\"secrets\": {\"password\": \"op://V/I/password\"}\n}";

  @Test
  void filesAsPeopleSaveThemReadLikeACleanOne() {
    String messy =
        "// mine\r\n{\"_why\": 1, \"origin\": \" HTTPS://App.Example.com:443/ \", /* x */\r\n\"secrets\": {\"password\": \"op://V/I/password \",},}\r\n";
    for (byte[] bytes :
        List.of(
            messy.getBytes(UTF_8),
            ("\uFEFF" + messy).getBytes(UTF_8),
            messy.getBytes(StandardCharsets.UTF_16),
            messy.getBytes(StandardCharsets.UTF_16LE))) {
      assertThat(Site.parse(new SiteName("s"), "s.json", bytes)).isEqualTo(parse(CLEAN));
    }
  }

  @Test
  void copiesDifferOnlyInTheKeysThatTheyDrop() {
    String shared = CLEAN.replace("\n}", ", \"share_login_origins\": true\n}");
    String taught =
        ", \"selectors\": {\"user\": \"#u\"}, \"steps\": [{\"click\": \"#a\"}], \"success\": \"#in\", \"login_origins\": [\"https://id.example.com\"]\n}";
    Site site = parse(shared.replace("\n}", taught));
    assertThat(site.unshared()).isEqualTo(parse(CLEAN.replace("\n}", taught)));
    assertThat(site.untaught(List.of(), Optional.empty())).isEqualTo(parse(shared));
  }

  @Test
  void errorsNameFileLineAndTheNearestKey() {
    assertThatThrownBy(() -> parse(CLEAN.replace("secrets", "secerts")))
        .hasMessageContainingAll("s.json", "line 3", "'secrets'");
    assertThatThrownBy(() -> parse(CLEAN.replace("secrets", "origin")))
        .hasMessageContainingAll("s.json", "line 3", "origin");
    assertThatThrownBy(
            () -> parse(CLEAN.replace("\n}", ", \"login_url\": \"https://evil.example/\"}")))
        .hasMessageContaining("origin mismatch");
  }

  @Test
  void errorsNeverQuoteWhatMayBeAPassword() {
    assertThatThrownBy(() -> parse(CLEAN.replace("\"op://V/I/password\"", "hunter2")))
        .hasMessageContaining("line 3")
        .hasMessageNotContaining("hunter2");
    assertThatThrownBy(() -> parse(CLEAN.replace("V/I/password", "hunter2")))
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      {'click': 'a', 'fill': 'b'}                     | exactly one of click, fill and select
      {'fill': 'a'}                                   | fill takes a value or a secret
      {'fill': 'a', 'value': 'b', 'secret': 'human'}  | fill takes a value or a secret
      {'select': 'a', 'secret': 'local:a'}            | select takes a value
      {'fill': 'a', 'value': 4711}                    | must be text
      {'clik': 'a'}                                   | the nearest known key is 'click'
      {'fill': 'a', 'secret': 'op://V/I/one-time'}    | would type the seed
      """)
  void badStepIsNamedWithItsLine(String step, String words) {
    String file =
        CLEAN
            .replace(
                "password\"}", "password\", 'totp': 'op://V/I/one-time'},\n'steps': [" + step + "]")
            .replace('\'', '"');
    assertThatThrownBy(() -> parse(file)).hasMessageContainingAll("line 4", words);
  }

  private static Site parse(String text) {
    return Site.parse(new SiteName("s"), "s.json", text.getBytes(UTF_8));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://example.com",
        "http://localhost.example.com",
        "http://127.0.0.1.example.com",
        "http://notlocalhost"
      })
  void plainHttpIsForLoopbackOnly(String text) {
    assertThatThrownBy(() -> Urls.requireSecure(Origin.parse(text)))
        .hasMessageContaining("loopback");
  }
}
