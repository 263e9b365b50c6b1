package securebrowser.gate.mask;

import java.util.Arrays;
import java.util.BitSet;

/**
 * Text with one layer of URL, JSON and HTML escapes and its line breaks removed. It maps a span
 * back to the original text.
 */
final class Unescaped {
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
    // No escape is shorter than its meaning, so the result can overwrite what has been read.
    char[] chars = original.toCharArray();
    int length = 0;
    int copied = 0;
    for (int i = Escape.next(chars, 0); i < chars.length; ) {
      Escape escape = Escape.at(original, i);
      if (escape != null) {
        System.arraycopy(chars, copied, chars, length, i - copied);
        length += i - copied;
        if (escape.isLineBreak()) {
          result.breaks.set(result.count);
        } else {
          chars[length++] = (char) escape.meaning();
        }
        copied = escape.end();
        result.mark(length, copied);
      }
      i = Escape.next(chars, Math.max(i + 1, copied));
    }
    if (result.differs()) {
      System.arraycopy(chars, copied, chars, length, chars.length - copied);
      result.text = new String(chars, 0, length + chars.length - copied);
    }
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
}
