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
 */
final class ValueMatcher {
  static final int WINDOW = 6;
  private static final int BASE = 31;
  private static final int LEADING = BASE * BASE * BASE * BASE * BASE * BASE;
  // Nearly every slot is then empty, so the processor guesses the loop's branch right.
  private static final int MIN_SLOTS = 2000;

  private record Needle(String text, int offset, int hash, Span.Kind kind, @Nullable Needle next) {}

  private final @Nullable Needle[] table;
  private final int shift;
  private final List<String> needles;

  ValueMatcher(Map<String, Span.Kind> values) {
    Map<String, Span.Kind> spellings = new HashMap<>();
    values.forEach(
        (value, kind) ->
            spellingsOf(value)
                .filter(text -> text.length() >= WINDOW)
                .forEach(text -> spellings.putIfAbsent(text, kind)));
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
          found.accept(new Span(start, start + needle.text().length(), needle.kind()));
        }
      }
    }
  }

  private void add(String text, Span.Kind kind) {
    // From the end, since tokens of one site tend to begin alike.
    int offset = text.length() - WINDOW;
    while (offset > 0 && table[slot(hashAt(text, offset))] != null) {
      offset--;
    }
    int hash = hashAt(text, offset);
    table[slot(hash)] = new Needle(text, offset, hash, kind, table[slot(hash)]);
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
