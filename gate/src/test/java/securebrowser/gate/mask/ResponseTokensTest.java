package securebrowser.gate.mask;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
}
