package securebrowser.gate.reply;

import java.text.Normalizer;
import java.util.regex.Pattern;

/** Keeps a page's text from passing for a heading of the reply, and so for its notes. */
final class Quoting {
  private static final Pattern BREAK = Pattern.compile("\\R");
  private static final Pattern UNSEEN = Pattern.compile("[\\p{C}\\p{Z}\\p{M}\\s]");
  private static final Pattern OURS =
      Pattern.compile(
          "(?i)#{1,6}\\W*(result|error|notes?|files|page|snapshot|changed|modalstate)\\W*");
  private static final Pattern LIKE_OURS = Pattern.compile("###[^#].*");
  private static final int MAX_HEADING = 200;

  private Quoting() {}

  /**
   * The text as it is, or as a quotation if one of its lines looks like a heading. Markdown has
   * headings of its own, so there it takes one of the reply's.
   */
  static String of(String text, boolean markdown) {
    boolean forges =
        (text.indexOf('#') >= 0 || text.indexOf('\uff03') >= 0)
            && BREAK.splitAsStream(text).anyMatch(line -> isAHeading(line, markdown));
    return forges ? "> " + BREAK.matcher(text).replaceAll("\n> ") : text;
  }

  private static boolean isAHeading(String line, boolean markdown) {
    String seen = UNSEEN.matcher(line).replaceAll("");
    String start =
        Normalizer.normalize(
            seen.substring(0, Math.min(seen.length(), MAX_HEADING)), Normalizer.Form.NFKC);
    return OURS.matcher(start).matches() || (!markdown && LIKE_OURS.matcher(start).matches());
  }
}
