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
 * <p>A token that is cut is found too, from half of its length, since the rest may be guessed. It
 * is filed under enough places that every such part holds one of them.
 */
final class ValueMatcher {
  static final int WINDOW = 6;
  private static final int MIN_PART = 12;
  private static final int BASE = 31;
  private static final int LEADING = BASE * BASE * BASE * BASE * BASE * BASE;
  // Nearly every slot is then empty, so the processor guesses the loop's branch right.
  private static final int MIN_SLOTS = 2000;

  /** {@code least} is how many of its characters in a row count as the value. */
  private record Needle(String text, int least, Span.Kind kind) {}

  private record Entry(Needle needle, int offset, int hash, @Nullable Entry next) {}

  private final @Nullable Entry[] table;
  private final int shift;
  private final List<Needle> needles;

  ValueMatcher(Map<String, Span.Kind> values) {
    Map<String, Needle> spellings = new HashMap<>();
    values.forEach(
        (value, kind) ->
            spellingsOf(value)
                .filter(text -> text.length() >= WINDOW)
                .forEach(text -> spellings.putIfAbsent(text, needleOf(text, value, kind))));
    needles = List.copyOf(spellings.values());
    shift = Integer.numberOfLeadingZeros(Math.max(MIN_SLOTS, 8 * needles.size()));
    table = new Entry[1 << (32 - shift)];
    needles.forEach(this::add);
  }

  /** Every text that it looks for. */
  List<String> needles() {
    return needles.stream().map(Needle::text).toList();
  }

  /** The length of the shortest text that it can find, or 0 if it has no value. */
  int shortest() {
    return needles.stream().mapToInt(Needle::least).min().orElse(0);
  }

  void find(String text, Consumer<Span> found) {
    int hash = 0;
    for (int i = 0; i < text.length(); i++) {
      hash = hash * BASE + text.charAt(i) - (i >= WINDOW ? text.charAt(i - WINDOW) * LEADING : 0);
      for (Entry entry = table[slot(hash)]; entry != null; entry = entry.next()) {
        if (entry.hash() == hash && i + 1 >= WINDOW) {
          compare(entry, text, i + 1 - WINDOW, found);
        }
      }
    }
  }

  /** Lays the entry's place in its needle on {@code at}, and sees how far the two texts agree. */
  private static void compare(Entry entry, String text, int at, Consumer<Span> found) {
    Needle needle = entry.needle();
    int origin = at - entry.offset();
    int start = at;
    while (start > Math.max(0, origin)
        && text.charAt(start - 1) == needle.text().charAt(start - 1 - origin)) {
      start--;
    }
    int limit = Math.min(text.length(), origin + needle.text().length());
    int end = at;
    while (end < limit && text.charAt(end) == needle.text().charAt(end - origin)) {
      end++;
    }
    if (end - start >= needle.least()) {
      found.accept(new Span(start, end, needle.kind()));
    }
  }

  // Half of a value that is made of words could be an ordinary text.
  private static Needle needleOf(String text, String value, Span.Kind kind) {
    boolean token =
        text.length() > MIN_PART
            && text.equals(value)
            && (SessionValues.looksLikeAToken(text) || Shape.likeAToken(text));
    return new Needle(text, token ? Math.max(MIN_PART, text.length() / 2) : text.length(), kind);
  }

  private void add(Needle needle) {
    String text = needle.text();
    // Each part that begins before this index holds a place that is filed already.
    for (int from = 0; from + needle.least() <= text.length(); ) {
      int offset = freePlace(text, from, from + needle.least() - WINDOW);
      int hash = hashAt(text, offset);
      table[slot(hash)] = new Entry(needle, offset, hash, table[slot(hash)]);
      from = offset + 1;
    }
  }

  // From the end, since tokens of one site tend to begin alike.
  private int freePlace(String text, int first, int last) {
    for (int offset = last; offset >= first; offset--) {
      if (table[slot(hashAt(text, offset))] == null) {
        return offset;
      }
    }
    return last;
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
