package securebrowser.gate.mask;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import securebrowser.config.json.Trees;
import securebrowser.gate.Fixtures;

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

  @Property(seed = "5", tries = 200)
  void escapedSpellingsAreMaskedExactly(
      @ForAll("values") String value,
      @ForAll("filler") String before,
      @ForAll("filler") String after) {
    Masker masker = knowing(value);
    String json = Trees.quote(value).replace("/", "\\/");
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
      assertThat(masker.text(PageText.of(before + spelling + after)))
          .isEqualTo(before + MASK + after);
    }
  }

  @Property(seed = "6", tries = 200)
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
      assertThat(knowing(value).text(PageText.of(encoded)))
          .contains(MASK)
          .hasSizeLessThan(encoded.length() - value.length() + MASK.length());
      assertThat(knowing(value).holdsSessionValue(PageText.of(URLEncoder.encode(encoded, UTF_8))))
          .isTrue();
    }
  }

  @Property(seed = "7", tries = 200)
  void otherTextIsUntouched_andMaskingTwiceChangesNothing(
      @ForAll("values") String value, @ForAll String text) {
    Masker masker = knowing(value);
    assertThat(masker.text(PageText.of(text))).isEqualTo(text);
    assertThat(masker.text(PageText.of(masker.text(PageText.of(text + value)))))
        .isEqualTo(masker.text(PageText.of(text + value)));
  }

  @Property(seed = "8", tries = 50)
  void tokenThatIsCutAtOneEndIsMasked_andAShortEndIsNot(@ForAll Random random) {
    byte[] bytes = new byte[12 + random.nextInt(30)];
    random.nextBytes(bytes);
    String value = HexFormat.of().formatHex(bytes);
    Masker masker = knowing(value);
    for (int cut = 0; cut <= bytes.length; cut++) {
      for (String part : List.of(value.substring(cut), value.substring(0, value.length() - cut))) {
        assertThat(masker.text(PageText.of("(" + part + "…"))).isEqualTo("(" + MASK + "…");
        assertThat(masker.scanFile().findsValueIn(("\0" + part + "\0").getBytes(UTF_8))).isTrue();
      }
    }
    String end = "…" + value.substring(value.length() - 8);
    assertThat(masker.text(PageText.of(end))).isEqualTo(end);
  }

  /** The agent knows all of a JWT but its signature, and has its own page show a guess. */
  @Test
  void maskDoesNotTellWhetherATokensNextCharacterIsRight() {
    String known = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJhZGEiLCJpYXQiOjE3MDAwMDAwMDB9.";
    String value = known + "q7Zk2Vx9Lm4Tb8Rw1Yc6Hn3Jd5Fs0Pg7Ua2Ke9Xo4Mi";
    Masker masker = knowing(value);
    assertThat(masker.text(PageText.of(value))).isEqualTo(MASK);
    for (int start = 0; start < known.length(); start++) {
      String right = value.substring(start, known.length() + 1);
      String wrong = known.substring(start) + "A";
      assertThat(masker.holdsSessionValue(PageText.of(right)))
          .isEqualTo(masker.holdsSessionValue(PageText.of(wrong)));
      assertThat(masker.text(PageText.of(right)).replaceFirst("q$", "A"))
          .isEqualTo(masker.text(PageText.of(wrong)));
    }
  }

  private static Masker knowing(String value) {
    KnownSecrets secrets = new KnownSecrets();
    secrets.learn("site", Fixtures.cookie("session", value, true));
    return secrets.masker();
  }
}
