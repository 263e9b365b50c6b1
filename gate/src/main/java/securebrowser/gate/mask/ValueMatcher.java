package securebrowser.gate.mask;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import securebrowser.config.browser.Spellings;

/**
 * Finds many values in one pass. Each is filed under a hash of six of its characters, chosen so
 * that few others share it; the text's rolling hash then names the rare candidates.
 *
 * <p>A token that is cut is found by its first or its last half. No other part may count, and
 * nothing beyond the half is compared: an agent that knows much of a token, such as a JWT's claims,
 * could otherwise have its own page show guesses, and learn the rest from the masks one character
 * at a time.
 */
final class ValueMatcher {
  static final int WINDOW = 6;
  private static final int MIN_HALF = 12;
  private static final String TOKEN_SIGNS = "+/=._~%|:-";
  private static final int BASE = 31;
  private static final int LEADING = BASE * BASE * BASE * BASE * BASE * BASE;
  // Nearly every slot is then empty, so the processor guesses the loop's branch right.
  private static final int MIN_SLOTS = 2000;

  /** {@code before} and {@code after} count the characters that a half lacks of its token. */
  private record Part(Span.Kind kind, int before, int after) {}

  private record Needle(String text, int offset, int hash, Part part, @Nullable Needle next) {}

  private final @Nullable Needle[] table;
  private final int shift;
  private final List<String> needles;

  ValueMatcher(Map<String, Span.Kind> values) {
    Map<String, Part> spellings = new HashMap<>();
    values.forEach(
        (value, kind) ->
            spellingsOf(value)
                .filter(text -> text.length() >= WINDOW)
                .forEach(text -> spellings.putIfAbsent(text, new Part(kind, 0, 0))));
    values.forEach((value, kind) -> addHalves(value, kind, spellings));
    shift = Integer.numberOfLeadingZeros(Math.max(MIN_SLOTS, 8 * spellings.size()));
    table = new Needle[1 << (32 - shift)];
    spellings.forEach(this::add);
    needles = List.copyOf(spellings.keySet());
  }

  /** Every text that it looks for. */
  List<String> needles() {
    return needles;
  }

  void find(String text, Consumer<Span> found) {
    int hash = 0;
    for (int i = 0; i < text.length(); i++) {
      hash = hash * BASE + text.charAt(i) - (i >= WINDOW ? text.charAt(i - WINDOW) * LEADING : 0);
      for (Needle needle = table[slot(hash)]; needle != null; needle = needle.next()) {
        int start = i + 1 - WINDOW - needle.offset();
        if (needle.hash() == hash && text.startsWith(needle.text(), start)) {
          found.accept(spanOf(needle, text, start));
        }
      }
    }
  }

  // Half of a value that is made of words could be an ordinary text.
  private static void addHalves(String value, Span.Kind kind, Map<String, Part> parts) {
    int half = value.length() / 2;
    int rest = value.length() - half;
    if (half >= MIN_HALF && (SessionValues.looksLikeAToken(value) || Shape.likeAToken(value))) {
      parts.merge(value.substring(0, half), new Part(kind, 0, rest), ValueMatcher::wider);
      parts.merge(value.substring(rest), new Part(kind, rest, 0), ValueMatcher::wider);
    }
  }

  private static Part wider(Part one, Part other) {
    return new Part(
        one.kind(), Math.max(one.before(), other.before()), Math.max(one.after(), other.after()));
  }

  /** The needle at that place, with whatever stands beside it and could be more of its token. */
  private static Span spanOf(Needle needle, String text, int at) {
    int start = at;
    int first = Math.max(0, start - needle.part().before());
    while (start > first && fitsAToken(text.charAt(start - 1))) {
      start--;
    }
    int end = at + needle.text().length();
    int last = Math.min(text.length(), end + needle.part().after());
    while (end < last && fitsAToken(text.charAt(end))) {
      end++;
    }
    return new Span(start, end, needle.part().kind());
  }

  private static boolean fitsAToken(char c) {
    return (c < 128 && Character.isLetterOrDigit(c)) || TOKEN_SIGNS.indexOf(c) >= 0;
  }

  private void add(String text, Part part) {
    // From the end, since tokens of one site tend to begin alike.
    int offset = text.length() - WINDOW;
    while (offset > 0 && table[slot(hashAt(text, offset))] != null) {
      offset--;
    }
    int hash = hashAt(text, offset);
    table[slot(hash)] = new Needle(text, offset, hash, part, table[slot(hash)]);
  }

  private static int hashAt(String text, int offset) {
    return text.substring(offset, offset + WINDOW).hashCode();
  }

  private int slot(int hash) {
    return (hash * 0x9E3779B9) >>> shift;
  }

  // Escapes are undone in the text, so the value is also needed with its own undone.
  private static Stream<String> spellingsOf(String value) {
    String bytes = new String(value.getBytes(UTF_8), ISO_8859_1);
    return Stream.concat(
        Stream.of(value, Unescaped.of(value).text()).distinct().flatMap(Spellings::encoded),
        Stream.of(bytes, bytes.replace(' ', '+'), value.strip().replaceAll("\\s+", " ")));
  }
}
