package securebrowser.gate.mask;

import java.util.HexFormat;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One URL, JSON or HTML escape in a text, or a line break. It is read by hand, because a regular
 * expression is too slow for a large file.
 *
 * @param end the position after it
 * @param meaning the character that it stands for
 */
record Escape(int end, int meaning) {
  /** Every character that can occur in one. */
  static final String CHARACTERS = "%\\&#;\"'/\r\n0123456789ABCDEFXabcdefghijklmnopqrstuvwxyz";

  private static final int LINE_BREAK = -1;
  private static final int MAX_DIGITS = 4;
  private static final int MAX_LEADING_ZEROS = 4;
  private static final int MAX_NAME = 6;
  private static final Map<String, Character> ENTITIES =
      Map.of(
          "amp", '&', "lt", '<', "gt", '>', "quot", '"', "apos", '\'', "sol", '/', "plus", '+',
          "equals", '=', "colon", ':', "percnt", '%');
  private static final boolean[] BEGINS = new boolean[256];

  static {
    "%\\&\r\n".chars().forEach(c -> BEGINS[c] = true);
  }

  /** The first position from there on at which one may begin, or else the text's length. */
  static int next(char[] text, int from) {
    for (int i = from; i < text.length; i++) {
      if (text[i] < BEGINS.length && BEGINS[text[i]]) {
        return i;
      }
    }
    return text.length;
  }

  static @Nullable Escape at(String text, int start) {
    return switch (text.charAt(start)) {
      case '\r', '\n' -> new Escape(start + 1, LINE_BREAK);
      case '%' -> hex(text, start + 1, 2);
      case '\\' -> afterBackslash(text, start + 1);
      case '&' -> peek(text, start + 1) == '#' ? numbered(text, start + 2) : named(text, start + 1);
      default -> null;
    };
  }

  boolean isLineBreak() {
    return meaning == LINE_BREAK;
  }

  private static @Nullable Escape afterBackslash(String text, int from) {
    char kind = peek(text, from);
    return switch (kind) {
      case 'x' -> hex(text, from + 1, 2);
      case 'u' -> hex(text, from + 1, 4);
      case 'r', 'n' -> new Escape(from + 1, LINE_BREAK);
      case '"', '\'', '\\', '/' -> new Escape(from + 1, kind);
      default -> null;
    };
  }

  private static @Nullable Escape hex(String text, int from, int digits) {
    int end = from + digits;
    return afterDigits(text, from, end, 16) == end
        ? new Escape(end, HexFormat.fromHexDigits(text, from, end))
        : null;
  }

  private static @Nullable Escape numbered(String text, int from) {
    int radix = peek(text, from) == 'x' || peek(text, from) == 'X' ? 16 : 10;
    int first = radix == 16 ? from + 1 : from;
    int end = afterDigits(text, first, first + MAX_LEADING_ZEROS + MAX_DIGITS, radix);
    while (end - first > MAX_DIGITS && text.charAt(first) == '0') {
      first++;
    }
    return end > first && end - first <= MAX_DIGITS && peek(text, end) == ';'
        ? new Escape(end + 1, Integer.parseInt(text, first, end, radix))
        : null;
  }

  private static @Nullable Escape named(String text, int from) {
    for (int end = from; end <= from + MAX_NAME; end++) {
      if (peek(text, end) == ';') {
        Character meaning = ENTITIES.get(text.substring(from, end));
        return meaning == null ? null : new Escape(end + 1, meaning);
      }
    }
    return null;
  }

  private static int afterDigits(String text, int from, int limit, int radix) {
    int end = from;
    while (end < limit
        && HexFormat.isHexDigit(peek(text, end))
        && HexFormat.fromHexDigit(text.charAt(end)) < radix) {
      end++;
    }
    return end;
  }

  private static char peek(String text, int position) {
    return position < text.length() ? text.charAt(position) : '\0';
  }
}
