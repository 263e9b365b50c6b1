package securebrowser.gate.mask;

import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Secrets that a text itself names: {@code NAME=value}, JSON, YAML, an option, and the parts of a
 * URL.
 */
final class Assignments {
  private static final int MAX_NAME = 64;
  private static final int MAX_VALUE = 4096;
  // A quick test of the name, so that most = and : in a text cost no regular expression.
  private static final List<String> ENDINGS =
      List.of(
          "key",
          "token",
          "secret",
          "password",
          "passwd",
          "pwd",
          "pass",
          "phrase",
          "credential",
          "credentials",
          "auth",
          "authorization",
          "sig",
          "signature",
          "code",
          "base",
          "pat",
          "prod",
          "live",
          "invite",
          "jwt");
  private static final Pattern VALUE =
      Pattern.compile(
          "[=>]?[ \\t]{0,40}(?:\\\\?([\"'])(?:(?i:bearer|basic|token) )?((?:(?!\\1)[^\\\\\\n]){1,4096}+)|(?:(?i:bearer|basic|token) )?([^\\s\"'`<>\\\\]{1,4096}+))");
  private static final Pattern USER_INFO =
      Pattern.compile(
          "://(?:[^\\s/:@\"'<>]{0,128}:([^\\s/\"'<>]{1,256})|([\\w-]{24,256}))@(?![\\w.-]{0,80}(?:sentry|ingest))[\\w\\[]");
  private static final Pattern SECRET_PATH =
      Pattern.compile(
          "://(?:[^\\s\"'<>?#]{0,200}?(?:hooks?|webhookb2|(?<![a-z])(?:reset|invit|magic|recover|unlock|activat|verif|confirm)[a-z_-]{0,20})[./][^\\s\"'<>?#]{0,200}?(?<=/)|api\\.telegram\\.org/bot\\d++:)([\\w.=~-]{20,512}+)(?=/?(?:[\\s\"'<>?#),\\\\]|$)|/[a-z][A-Za-z]{0,30}(?![\\w/]))");

  private static final Pattern SHORT_OPTION =
      Pattern.compile("-(?:[ap] ?[\"']?|u [\"']?[^\\s:]{0,128}+:)([^\\s\"'<]{1,512}+)");
  private static final Pattern SIGNS_IN =
      Pattern.compile(
          "\\b(login|redis-cli|valkey-cli|mysql|mariadb|mongosh?|sshpass|curl)\\b[^\\n]*$");

  private Assignments() {}

  static void find(String text, Consumer<Span> found) {
    for (int i = 1; i < text.length(); i++) {
      char sign = text.charAt(i);
      if (sign == ':' && text.startsWith("//", i + 1)) {
        inUrl(text, i, found);
      } else if (sign == '=' || sign == ':') {
        named(text, i, found);
      } else if (sign == '-' && text.startsWith(" --", i - 2)) {
        int end = i;
        while (end < text.length() && end - i < MAX_NAME && isInName(text.charAt(end))) {
          end++;
        }
        if (text.startsWith(" ", end)) {
          named(text, end, found);
        }
      } else if (sign == '-'
          && text.charAt(i - 1) == ' '
          && i + 1 < text.length()
          && "apu".indexOf(text.charAt(i + 1)) >= 0) {
        shortOption(text, i, found);
      }
    }
  }

  /** An option such as -p gives a password only to some commands. */
  private static void shortOption(String text, int at, Consumer<Span> found) {
    Matcher option = SHORT_OPTION.matcher(text).region(at, text.length());
    if (option.lookingAt()
        && Naming.PASSWORD.fits(option.group(1))
        && !option.group(1).matches("[\\d:]+")
        && SIGNS_IN.matcher(text.substring(Math.max(0, at - 200), at)).find()) {
      found.accept(new Span(option.start(1), option.end(1), Span.Kind.PASSWORD));
    }
  }

  private static void inUrl(String text, int at, Consumer<Span> found) {
    Matcher user = USER_INFO.matcher(text).region(at, text.length());
    if (user.lookingAt()) {
      int group = user.group(1) == null ? 2 : 1;
      if (group == 1
          ? !Shape.isPlaceholder(user.group(1))
              && !user.group(1).matches("(?i)pass(word)?|x-oauth-basic")
          : Shape.looksRandom(user.group(2))) {
        found.accept(new Span(user.start(group), user.end(group), Span.Kind.PASSWORD));
      }
    }
    Matcher path = SECRET_PATH.matcher(text).region(at, text.length());
    if (path.lookingAt()
        && Shape.likeAToken(path.group(1))
        && !Shape.isPlaceholder(path.group(1))
        && !text.substring(at, path.start(1))
            .matches(".*/(commits?|blob|tree|settings|deliveries|events)/.*")) {
      found.accept(new Span(path.start(1), path.end(1), Span.Kind.KEY));
    }
  }

  private static void named(String text, int sign, Consumer<Span> found) {
    int end = sign;
    while (end > 0 && sign - end < MAX_NAME && " \"'\\]".indexOf(text.charAt(end - 1)) >= 0) {
      end--;
    }
    if (!hasEnding(text, end)) {
      return;
    }
    int start = end;
    while (start > 0 && end - start < MAX_NAME && isInName(text.charAt(start - 1))) {
      start--;
    }
    Matcher after =
        VALUE.matcher(text).region(sign + 1, Math.min(text.length(), sign + 2 * MAX_VALUE));
    // Between two colons it is a part of a longer name, such as an ARN.
    if (!after.lookingAt()
        || (start > 0 && text.charAt(start - 1) == ':' && text.charAt(sign) == ':')) {
      return;
    }
    String name = text.substring(start, end);
    boolean quoted = after.group(2) != null;
    boolean inQuery =
        start > 0 && "?&#;".indexOf(text.charAt(start - 1)) >= 0 && text.charAt(sign) == '=';
    boolean variable = text.charAt(sign) == '=' && sign == end && name.matches("[A-Z][A-Z0-9_]+");
    String value =
        quoted
            ? after.group(2)
            : after.group(3)
                .split(inQuery ? "[&#;)]" : variable ? "\\s" : "[&;,]|[.)}\\]]+$", -1)[0];
    // In prose, the name is the words before the sign, as in "Cache key: ...".
    String label =
        quoted || inQuery || variable
            ? name
            : text.substring(Math.max(0, start - 16), end)
                .replaceFirst("(?s)^.*[^\\w ](?=.*\\Q" + name + "\\E$)", "");
    Naming naming = Naming.of(label) == Naming.ORDINARY ? Naming.ORDINARY : Naming.of(name);
    if (isSecret(name, naming, value, inQuery, variable)
        && (quoted || variable || !value.matches("[\\w.$]+[(\\[].*"))) {
      int from = after.start(quoted ? 2 : 3);
      found.accept(new Span(from, from + value.length(), naming.kind()));
    }
  }

  private static boolean isSecret(
      String name, Naming naming, String value, boolean inQuery, boolean variable) {
    if (inQuery
        && name.matches(
            "(?i)key|code|sig|jwt|invite|(.*[_-])?signature|(reset|invite|auth)[_-]?code")) {
      return (name.equalsIgnoreCase("key") ? Naming.SECRET : Naming.SOME_KEY).fits(value);
    }
    if (naming == Naming.SECRET || naming == Naming.PASSWORD) {
      // What follows an environment variable is its value and never prose, so any text counts.
      boolean plain =
          (variable || inQuery)
              && value.length() >= ValueMatcher.WINDOW
              && !Shape.isPlaceholder(value)
              && !Shape.likeAnAddress(value)
              && !value.matches(
                  "(?i)\\d{1,9}|[\\w.$]+[(\\[].*|enabled|disabled|required|optional|default|undefined|bearer|password");
      return plain || (!value.contains(" ") && naming.fits(value));
    }
    return naming == Naming.SOME_KEY && name.length() > "key".length() && naming.fits(value);
  }

  private static boolean hasEnding(String text, int end) {
    for (String ending : ENDINGS) {
      if (end > 0
          && (text.charAt(end - 1) | ' ') == ending.charAt(ending.length() - 1)
          && text.regionMatches(true, end - ending.length(), ending, 0, ending.length())) {
        return true;
      }
    }
    return false;
  }

  private static boolean isInName(char c) {
    return c < 128 && (Character.isLetterOrDigit(c) || c == '_' || c == '-' || c == '.');
  }
}
