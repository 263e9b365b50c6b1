package securebrowser.gate.mask;

import java.util.regex.Pattern;

/** Classifies a value by its characters alone. */
final class Shape {
  // A page chooses the value, and some of these patterns take more than linear time.
  private static final int MAX_PLAIN = 300;
  private static final Pattern PLACEHOLDER =
      Pattern.compile(
          "[<\\[{(].*[>\\]})]|\\$[{(].*|\\$[A-Z_a-z][A-Z_]*\\d?|%\\w+%|\\{\\{.*|\\[masked.*|.*(\\*{3}|•|●|…|\\.{3}|[xX]{5}).*|(?i:(.*[\\W_])?(your|my|example|sample|change.?me|placeholder|redacted|replace|insert|dummy|here|todo)([\\W_].*|[a-z]*))");
  private static final Pattern ADDRESS =
      Pattern.compile(
          "(\\w+://|~?/|\\.{1,2}/|arn:|urn:|sha\\d+:|SHA256:).*|[\\w.+-]++@[\\w-]++(\\.[\\w-]++)++|[\\w./-]+\\.[a-z][a-z0-9]{1,4}|[a-z0-9_-]+([/:][a-z0-9_.-]++)++|\\d{4}-\\d\\d-\\d\\d.*|v?\\d+[.,:/]\\d.*");
  private static final Pattern UUID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final Pattern HASH = Pattern.compile("[0-9a-f]{7,12}|[0-9a-f]{40}|[0-9a-f]{64}");
  private static final Pattern NO_WORD =
      Pattern.compile("[A-Z]{2}[a-z][A-Z]|([A-Z][a-z]){2}[A-Z]|[b-df-hj-np-tv-xz]{6}");
  private static final Pattern IDENTIFIER =
      Pattern.compile("[A-Z]{0,3}[a-z]{2,}(?:\\d{0,2}[A-Z][a-z]{3,}){2,9}\\d{0,2}");
  private static final Pattern PASSWORD =
      Pattern.compile("\\d|[!@#$%^&*+=?~].|[a-z]{3}([-_. ][A-Za-z]{3,}){3}");

  private Shape() {}

  /** A placeholder in a manual, or a value that the site has hidden already. */
  static boolean isPlaceholder(String value) {
    return value.length() <= MAX_PLAIN && PLACEHOLDER.matcher(value).matches();
  }

  /** A URL, a path, a file, a date or a version. */
  static boolean likeAnAddress(String value) {
    return ADDRESS.matcher(value.substring(0, Math.min(value.length(), MAX_PLAIN))).matches();
  }

  /** A commit's id, a checksum or a UUID, which some tokens resemble too. */
  static boolean likeAnId(String value) {
    return HASH.matcher(value).matches() || UUID.matcher(value).matches();
  }

  /** The half of an AWS key that names it. */
  static boolean isAwsId(String value) {
    return value.length() == 20 && value.matches("A[KS]IA\\w+");
  }

  static boolean likeAPassword(String value) {
    return value.length() >= ValueMatcher.WINDOW
        && !likeAnAddress(value)
        && (PASSWORD.matcher(value).find() || looksRandom(value));
  }

  static boolean likeAToken(String value) {
    return value.length() >= 10
        && !likeAnAddress(value)
        && !value.matches("\\d{1,15}")
        && (looksRandom(value) || value.matches("\\p{XDigit}{16,}"));
  }

  /** Whether its letters and digits alternate as they do in no word, slug or identifier. */
  static boolean looksRandom(String value) {
    int turns = 0;
    boolean digits = false;
    for (int i = 1; i < value.length(); i++) {
      char before = value.charAt(i - 1);
      char now = value.charAt(i);
      boolean mixed =
          Character.isDigit(before)
              ? Character.isLetter(now)
              : Character.isLetter(before) && Character.isDigit(now);
      digits |= mixed;
      turns += mixed || (Character.isLowerCase(before) && Character.isUpperCase(now)) ? 1 : 0;
    }
    return (digits
            && turns >= 3
            && turns * 8 >= Math.min(value.length(), 64)
            && !IDENTIFIER.matcher(value).matches())
        || (value.length() >= 12 && NO_WORD.matcher(value).find());
  }
}
