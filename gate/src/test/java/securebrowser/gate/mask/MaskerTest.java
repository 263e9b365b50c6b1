package securebrowser.gate.mask;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import securebrowser.common.json.Json;

class MaskerTest {
  private static final String MASK = Span.Kind.SESSION.mask();

  @Provide
  Arbitrary<String> values() {
    return Arbitraries.randomValue(
        random ->
            "K7"
                + random
                    .ints(16 + random.nextInt(40), 0, 70)
                    .mapToObj(
                        i ->
                            "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=&\"%<:"
                                .substring(i, i + 1))
                    .collect(joining())
                + "z9");
  }

  @Provide
  Arbitrary<String> filler() {
    return Arbitraries.strings().withChars(" .,é\n-").ofMaxLength(7);
  }

  @Property(seed = "5")
  void escapedSpellingsAreMaskedExactly(
      @ForAll("values") String value,
      @ForAll("filler") String before,
      @ForAll("filler") String after) {
    Masker masker = knowing(value);
    String json = Json.of(value).toString().replace("/", "\\/");
    String url = URLEncoder.encode(value, UTF_8);
    for (String spelling :
        List.of(
            value,
            url,
            URLEncoder.encode(url, UTF_8),
            json.substring(1, json.length() - 1),
            value.replace("&", "&amp;").replace("<", "&lt;").replace("\"", "&#x22;"),
            value.chars().mapToObj(c -> "&#" + c + ";").collect(joining()),
            HexFormat.of().formatHex(value.getBytes(UTF_8)),
            HexFormat.of().withUpperCase().formatHex(value.getBytes(UTF_8)))) {
      assertThat(masker.text(before + spelling + after)).isEqualTo(before + MASK + after);
    }
  }

  @Property(seed = "6")
  void base64IsMaskedAtAnyAlignment(
      @ForAll("values") String value,
      @ForAll("filler") String before,
      @ForAll("filler") String after) {
    for (Base64.Encoder encoder :
        List.of(
            Base64.getEncoder(),
            Base64.getUrlEncoder(),
            Base64.getMimeEncoder(20, new byte[] {'\n'}))) {
      String encoded = encoder.encodeToString((before + value + after).getBytes(UTF_8));
      assertThat(knowing(value).text(encoded))
          .contains(MASK)
          .hasSizeLessThan(encoded.length() - value.length() + MASK.length());
      assertThat(knowing(value).holdsSessionValue(URLEncoder.encode(encoded, UTF_8))).isTrue();
    }
  }

  @Property(seed = "7")
  void otherTextIsUntouched_andMaskingTwiceChangesNothing(
      @ForAll("values") String value, @ForAll String text) {
    Masker masker = knowing(value);
    assertThat(masker.text(text)).isEqualTo(text);
    assertThat(masker.text(masker.text(text + value))).isEqualTo(masker.text(text + value));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      i_like_gitea | 8f2c1a9be4d07c35                     | true  | 8f2c1a9be4d07c35                     | true
      sessionid    | qwertzuiopasdfghjklyxcvbnmqwertz     | true  | qwertzuiopasdfghjklyxcvbnmqwertz     | true
      connect.sid  | s%3AaB3dE6gH9jK2mN5pQ8.c2lnbmF0dXJl  | true  | aB3dE6gH9jK2mN5pQ8                   | true
      state        | {"user":"ada_l","token":"t0k3n-1234"}| false | t0k3n-1234                           | true
      state        | {"user":"ada_lovelace1815"}          | false | ada_lovelace1815                     | false
      lang         | en-US                                | true  | en-US                                | false
      auth_user    | ada@example.com                      | true  | ada@example.com                      | false
      lastProject  | 3f2b8c1e-9d4a-4e7b-8a6c-1f0e2d3c4b5a | false | 3f2b8c1e-9d4a-4e7b-8a6c-1f0e2d3c4b5a | false
      """)
  void credentialsAreToldFromOrdinaryValues(
      String name, String value, boolean httpOnly, String shown, boolean masked) {
    KnownSecrets secrets = new KnownSecrets();
    secrets.learn(name, Json.of(value), httpOnly);
    assertThat(secrets.masker().text(shown)).isEqualTo(masked ? MASK : shown);
  }

  @Test
  void keyShapes() {
    Masker masker = new KnownSecrets().masker();
    for (String key :
        List.of(
            "ghp_" + "a1".repeat(18),
            "sk-ant-api03-" + "Ab".repeat(20),
            "eyJhbGciOiJub25lIn0.eyJzdWIiOiIxIn0.c2ln",
            "-----BEGIN RSA PRIVATE KEY-----\nMIIB\n-----END RSA PRIVATE KEY-----")) {
      assertThat(masker.text("k=" + key + " ok")).isEqualTo("k=[masked: key or token] ok");
    }
    String ordinary =
        "task-management-for-small-teams sk-learn-is-a-python-library 0123456789abcdef0123456789abcdef01234567";
    assertThat(masker.text(ordinary)).isEqualTo(ordinary);
  }

  private static Masker knowing(String value) {
    KnownSecrets secrets = new KnownSecrets();
    secrets.learn("session", Json.of(value), true);
    return secrets.masker();
  }
}
