package securebrowser.gate.mask;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Text with one layer of URL, JSON and HTML escapes and its line breaks removed. It maps a span
 * back to the original text.
 */
final class Unescaped {
  private static final Pattern ESCAPE =
      Pattern.compile(
          "(?:%|\\\\x|\\\\u00)(\\p{XDigit}{2})|\\\\u(\\p{XDigit}{4})|&#[xX]0{0,4}(\\p{XDigit}{1,4});|&#0{0,4}(\\d{1,4});|\\\\([\"'\\\\/])|&([a-z]{2,6});|\\\\[rn]|[\\r\\n]");
  private static final Map<String, String> ENTITIES =
      Map.of(
          "amp", "&", "lt", "<", "gt", ">", "quot", "\"", "apos", "'", "sol", "/", "plus", "+",
          "equals", "=", "colon", ":", "percnt", "%");

  private String text;
  // After each escape: the position here, and the position in the original.
  private int[] here = new int[8];
  private int[] there = new int[8];
  private int count = 1;
  private final BitSet breaks = new BitSet();

  private Unescaped(String text) {
    this.text = text;
  }

  static Unescaped of(String original) {
    Unescaped result = new Unescaped(original);
    StringBuilder out = new StringBuilder();
    Matcher escape = null;
    int copied = 0;
    for (int i = 0; i < original.length(); i++) {
      char c = original.charAt(i);
      if (c == '%' || c == '\\' || c == '&' || c == '\n' || c == '\r') {
        escape = escape == null ? ESCAPE.matcher(original) : escape;
        if (i >= copied && escape.region(i, original.length()).lookingAt()) {
          String meaning = meaning(escape);
          result.breaks.set(result.count, meaning.isEmpty());
          out.append(original, copied, i).append(meaning);
          copied = escape.end();
          result.mark(out.length(), copied);
        }
      }
    }
    result.text =
        copied == 0 ? original : out.append(original, copied, original.length()).toString();
    return result;
  }

  String text() {
    return text;
  }

  boolean differs() {
    return count > 1;
  }

  Span inOriginal(Span span) {
    // The value may end in an escape, which is part of it, or before a line break, which is not.
    int next = firstMarkFrom(span.end());
    boolean endsInEscape = next < count && here[next] == span.end() && !breaks.get(next);
    return new Span(
        originalOf(span.start()),
        endsInEscape ? there[next] : originalOf(span.end() - 1) + 1,
        span.kind());
  }

  private int originalOf(int position) {
    int index = firstMarkFrom(position + 1) - 1;
    return there[index] + position - here[index];
  }

  private int firstMarkFrom(int position) {
    int low = 0;
    for (int high = count; low < high; ) {
      int middle = (low + high) >>> 1;
      if (here[middle] < position) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private void mark(int position, int original) {
    if (count == here.length) {
      here = Arrays.copyOf(here, 2 * count);
      there = Arrays.copyOf(there, 2 * count);
    }
    here[count] = position;
    there[count++] = original;
  }

  private static String meaning(Matcher escape) {
    for (int group = 1; group <= 4; group++) {
      if (escape.start(group) >= 0) {
        return String.valueOf((char) Integer.parseInt(escape.group(group), group == 4 ? 10 : 16));
      }
    }
    return escape.start(5) >= 0
        ? escape.group(5)
        : escape.start(6) >= 0 ? ENTITIES.getOrDefault(escape.group(6), escape.group()) : "";
  }
}
