package securebrowser.common;

import java.security.SecureRandom;
import java.util.HexFormat;

/** Small string helpers. */
public final class Text {
  private static final int QUOTE_LIMIT = 200;

  private Text() {}

  /** Untrusted text made fit for one line of a log or terminal, cut at {@code limit}. */
  public static String oneLine(String text, int limit) {
    StringBuilder line = new StringBuilder();
    text.codePoints().limit(limit).forEach(c -> line.appendCodePoint(isUnsafe(c) ? '?' : c));
    return line.length() < text.length() ? line + "..." : line.toString();
  }

  /** Untrusted text in quotes, for an error message. */
  public static String quote(String text) {
    return "'" + oneLine(text, QUOTE_LIMIT) + "'";
  }

  /** Without the spaces that come with pasting, non-breaking ones too. */
  public static String strip(String text) {
    return text.replaceAll("^[\\s\\h]+|[\\s\\h]+$", "");
  }

  /** An unguessable name of twice {@code bytes} hex digits. */
  public static String randomHex(int bytes) {
    byte[] random = new byte[bytes];
    new SecureRandom().nextBytes(random);
    return HexFormat.of().formatHex(random);
  }

  private static boolean isUnsafe(int c) {
    return switch (Character.getType(c)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          true;
      default -> false;
    };
  }
}
