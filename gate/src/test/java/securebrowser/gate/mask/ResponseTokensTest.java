package securebrowser.gate.mask;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import securebrowser.common.Failure;

class ResponseTokensTest {
  private static final String VALUE = "9f3aK27bQ1x8Zc40mN6p";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /api/session   | {"user": "ann", "accessToken": "@"}          | true  | true
          /graphql       | {"data":{"viewer":{"refresh_token":"@"}}}    | true  | true
          /x             | {"auth_token": {"value": "@"}}               | true  | true
          /x             | {"jwt": "Bearer @"}                          | true  | true
          /x             | {"state": "{\\"idToken\\":\\"@\\"}"}         | true  | true
          /x             | <r><AccessToken>@</AccessToken></r>          | true  | true
          /x             | access_token=@&expires_in=60                 | true  | true
          /auth/refresh  | @                                            | true  | true
          /auth/token    | "@"                                          | true  | true
          /api/login     | {"token": "@"}                               | true  | true
          /cart.js       | {"token": "@"}                               | true  | false
          /csrf-token    | {"token": "@"}                               | true  | false
          /x             | {"csrf": "@"}                                | true  | false
          /x             | {"client_secret": "ab\\/@"}                  | true  | false
          /users/a/tokens| {"name": "ci", "sha1": "@"}                  | true  | false
          /users/a/tokens| [{"id": "@", "name": "ci"}]                  | false | false
          /commits       | {"sha": "@", "session_id": "@"}              | false | false
          /items         | {"nextPageToken": "@"}                       | false | false
          /revision      | @                                            | false | false
          """)
  void tokenIsKnownByItsNameOrItsAddress(String path, String body, boolean masked, boolean login) {
    PageText text = PageText.of(body.replace("@", VALUE));
    ResponseTokens tokens = new ResponseTokens(PageText.of("https://example.com" + path), text);
    assertThat(new KnownSecrets().masker().with(tokens).text(text).contains(VALUE))
        .isNotEqualTo(masked);
    assertThat(tokens.holdALogin()).isEqualTo(login);
  }

  @Test
  void answerWithMoreTokensThanTheLimitIsWithheld() {
    assertThat(masked(5000)).doesNotContain(VALUE);
    assertThatThrownBy(() -> masked(20_000))
        .isInstanceOf(Failure.class)
        .hasMessageContainingAll("has run", "256 KiB");
  }

  private static String masked(int tokens) {
    PageText text =
        PageText.of(
            IntStream.range(0, tokens).mapToObj(i -> "csrf=" + VALUE + i).collect(joining("&")));
    return new KnownSecrets()
        .masker()
        .with(new ResponseTokens(PageText.of("https://example.com/"), text))
        .text(text);
  }
}
