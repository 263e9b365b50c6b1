package securebrowser.gate.reply;

import java.text.Normalizer;
import java.util.regex.Pattern;

/** Keeps a page's text from passing for a heading of the reply, and so for its notes. */
final class Quoting {
  private static final Pattern BREAK = Pattern.compile("\\R");
  private static final Pattern HASH = Pattern.compile("[#\\uff03\\ufe5f]");
  private static final Pattern UNSEEN =
      Pattern.compile("[\\p{C}\\p{Z}\\p{M}\\s\\u2800\\u3164\\u115f\\u1160\\uffa0]");
  private static final String NAMES =
      "\\W*(result|error|notes?|files|page|snapshot|changed|modalstate)";
  // The last has letters that only look Latin.
  private static final Pattern OURS =
      Pattern.compile(
          "(?i)#{1,6}"
              + NAMES
              + "\\W*|###(?!#)("
              + NAMES
              + "|(?=.*[a-z]).*[\\p{IsCyrillic}\\p{IsGreek}]).*");
  private static final Pattern LIKE_OURS = Pattern.compile("###[^#].*");
  private static final int MAX_HEADING = 200;

  private Quoting() {}

  /**
   * The text as it is, or as a quotation if one of its lines looks like a heading. Markdown has
   * headings of its own, so there only the names of the reply's headings count.
   */
  static String of(String text, boolean markdown) {
    boolean forges =
        HASH.matcher(text).find()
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
