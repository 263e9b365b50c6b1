package securebrowser.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.regex.Pattern;

/** Percent-encoding. */
public final class Escapes {
  private static final Pattern STRAY_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");
  private static final Pattern ESCAPED_IN_A_PATH = Pattern.compile("[\"`^|]|[^\\p{ASCII}\\p{Cs}]");

  private Escapes() {}

  /** A plus, and a percent sign that begins no escape, stay as they are. */
  public static String decode(String text) {
    return text.indexOf('%') < 0
        ? text
        : URLDecoder.decode(
            STRAY_PERCENT.matcher(text).replaceAll("%25").replace("+", "%2B"), UTF_8);
  }

  /** A path as Chromium sends it. */
  static String encode(String path) {
    return ESCAPED_IN_A_PATH.matcher(path).replaceAll(it -> URLEncoder.encode(it.group(), UTF_8));
  }
}
