package securebrowser.gate.mask;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the quick search against a plain one, which is a regular expression and contains(). */
class FileScanTest {
  private static final Pattern ESCAPE =
      Pattern.compile(
          "(?:%|\\\\x)(\\p{XDigit}{2})|\\\\u(\\p{XDigit}{4})|&#[xX]0{0,4}(\\p{XDigit}{1,4});|&#0{0,4}(\\d{1,4});|\\\\([\"'\\\\/])|&([a-z]{2,6});|\\\\[rn]|[\\r\\n]");
  private static final Map<String, String> ENTITIES =
      Map.of(
          "amp", "&", "lt", "<", "gt", ">", "quot", "\"", "apos", "'", "sol", "/", "plus", "+",
          "equals", "=", "colon", ":", "percnt", "%");
  private static final List<String> FRAGMENTS =
      List.of(
          ("% %2 %25 \\ \\\\ \\x \\u \\u00 \\n r n & &# &#x &#X ; ; 0 00 0000 4 41 9 a F g \" ' /"
                  + " \r \n &amp; &lt &nbsp; &percnt; &equals; amp; é ÿ , <")
              .split(" "));
  private static final List<String> TEXTS =
      List.of(
          "17,\"Smith, \"\"J\"\"\",50%,a&b\r\n",
          "{\"url\":\"https:\\/\\/a.test\\/?q=%22x%22\",\"text\":\"\\u00e9\\n\\\"\"},",
          "<a href=\"/a%20b?x=1&amp;y=&#50;\">&lt;b&gt;&nbsp;</a>\n");
  private static final String LETTERS = "ABCXYZabcnrux0123456789+/=&\"%<:\\ -_é€";

  private final Random random = new Random(1);

  @Test
  void escapesAreUndoneAsTheExpressionSays() {
    for (int i = 0; i < 100_000; i++) {
      String text = fragments(random.nextInt(8));
      assertThat(Unescaped.of(text).text()).as(text).isEqualTo(unescaped(text));
    }
  }

  @Test
  void findsWhatThePlainSearchFinds_whereverThePiecesEnd() {
    int found = 0;
    int rounds = 5000;
    for (int i = 0; i < rounds; i++) {
      ValueMatcher values = matcherOf(value());
      String spelling = pick(values.needles());
      for (int layers = random.nextInt(4); layers > 0; layers--) {
        spelling = escaped(spelling);
      }
      String file = asBytes(filler() + spelling.substring(random.nextInt(5) / 4) + filler());
      FileScan scan = new FileScan(values);
      for (int from = 0; from < file.length(); ) {
        int to = Math.min(file.length(), from + 1 + random.nextInt(file.length()));
        assertThat(scan.findsValueIn(file.substring(from, to).getBytes(ISO_8859_1)))
            .as("%s in %s", values.needles(), file.substring(0, to))
            .isEqualTo(holds(values, file.substring(0, to)));
        from = to;
      }
      found += holds(values, file) ? 1 : 0;
    }
    assertThat(found).as("both answers were tried").isBetween(rounds / 4, rounds * 3 / 4);
  }

  @Test
  void longestValueIsFoundAcrossLargePieces() {
    // It does not look like a token, so only the whole of it counts.
    String value =
        Stream.generate(() -> pick(List.of("a", "e", "i"))).limit(16 << 10).collect(joining());
    String spelling = value.chars().mapToObj("\\u%04x"::formatted).collect(joining());
    for (int cut : List.of(1, spelling.length() / 2, spelling.length() - 1)) {
      FileScan scan = new FileScan(matcherOf(value));
      String first = randomBytes(2 * FileScan.OVERLAP) + " " + spelling.substring(0, cut);
      assertThat(scan.findsValueIn(first.getBytes(ISO_8859_1))).isFalse();
      assertThat(scan.findsValueIn(spelling.substring(cut).getBytes(ISO_8859_1))).isTrue();
    }
  }

  private static boolean holds(ValueMatcher values, String text) {
    return Stream.iterate(text, FileScanTest::unescaped)
        .limit(3)
        .anyMatch(layer -> values.needles().stream().anyMatch(layer::contains));
  }

  private static String unescaped(String text) {
    return ESCAPE.matcher(text).replaceAll(escape -> Matcher.quoteReplacement(meaning(escape)));
  }

  private static String meaning(MatchResult escape) {
    for (int group = 1; group <= 4; group++) {
      if (escape.group(group) != null) {
        return String.valueOf((char) Integer.parseInt(escape.group(group), group == 4 ? 10 : 16));
      }
    }
    if (escape.group(6) != null) {
      return ENTITIES.getOrDefault(escape.group(6), escape.group());
    }
    return escape.group(5) == null ? "" : escape.group(5);
  }

  private static ValueMatcher matcherOf(String value) {
    return new ValueMatcher(Map.of(value, Span.Kind.SESSION));
  }

  private String value() {
    return random
        .ints(ValueMatcher.WINDOW + random.nextInt(20), 0, LETTERS.length())
        .mapToObj(i -> LETTERS.substring(i, i + 1))
        .collect(joining());
  }

  /** One more layer, on about a quarter of the characters. */
  private String escaped(String text) {
    return text.chars()
        .mapToObj(c -> random.nextInt(4) > 0 ? Character.toString(c) : escaped(c))
        .collect(joining());
  }

  private String escaped(int c) {
    return ENTITIES.entrySet().stream()
        .filter(entity -> entity.getValue().charAt(0) == c && random.nextBoolean())
        .map(entity -> "&" + entity.getKey() + ";")
        .findFirst()
        .orElse(
            pick(List.of(
                    "%%%02X", "\\x%02x", "\\u%04x", "&#%d;", "&#X%06X;", "%c\r\n", "%c\\n", "\\%c"))
                .formatted(c));
  }

  private String filler() {
    return switch (random.nextInt(4)) {
      case 0 -> randomBytes(random.nextInt(100));
      case 1 -> fragments(random.nextInt(20));
      case 2 -> pick(TEXTS);
      default -> "";
    };
  }

  private String fragments(int count) {
    return Stream.generate(() -> pick(FRAGMENTS)).limit(count).collect(joining());
  }

  private String randomBytes(int count) {
    byte[] bytes = new byte[count];
    random.nextBytes(bytes);
    return new String(bytes, ISO_8859_1);
  }

  private static String asBytes(String text) {
    return new String(text.getBytes(ISO_8859_1), ISO_8859_1);
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
