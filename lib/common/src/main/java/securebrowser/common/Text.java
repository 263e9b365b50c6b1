package securebrowser.common;

import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** Small string helpers. */
public final class Text {
  private static final int QUOTE_LIMIT = 200;
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}]");

  private Text() {}

  /** Untrusted text made fit for one line of a log or terminal, cut at {@code limit}. */
  public static String oneLine(String text, int limit) {
    int end = text.offsetByCodePoints(0, Math.min(limit, text.codePointCount(0, text.length())));
    String line = UNPRINTABLE.matcher(text.substring(0, end)).replaceAll("?");
    return end < text.length() ? line + "..." : line;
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
}
