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
  void everyHalfOfATokenIsMasked_andAShortEndIsNot(@ForAll Random random) {
    byte[] bytes = new byte[12 + random.nextInt(30)];
    random.nextBytes(bytes);
    String value = HexFormat.of().formatHex(bytes);
    Masker masker = knowing(value);
    for (int start = 0; start <= bytes.length; start++) {
      String half = value.substring(start, start + bytes.length);
      assertThat(masker.text(PageText.of("(" + half + "…"))).isEqualTo("(" + MASK + "…");
      assertThat(masker.scanFile().findsValueIn(("\0" + half + "\0").getBytes(UTF_8))).isTrue();
    }
    String end = "…" + value.substring(value.length() - 8);
    assertThat(masker.text(PageText.of(end))).isEqualTo(end);
  }

  private static Masker knowing(String value) {
    KnownSecrets secrets = new KnownSecrets();
    secrets.learn("site", Fixtures.cookie("session", value, true));
    return secrets.masker();
  }
}
