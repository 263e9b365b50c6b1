package securebrowser.signin.export;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The Netscape format, with one cookie on each line. */
final class CookiesTxt {
  private static final String HTTP_ONLY = "#HttpOnly_";

  // A copy from a screen has spaces for the tabs. The expiry and the value may be empty.
  private static final Pattern LINE =
      Pattern.compile(
          """
          \\h*+ (?<mark>\\#HttpOnly_)?+ (?<domain>[^\\#\\h]\\H*+) \\h++ (?<subdomains>true|false) \\h++
          (?<path>[^\\t]*?\\H) \\h++ (?<secure>true|false) (?:\\t|\\h++) (?<expires>[-\\d.]*+) (?:\\t|\\h++)
          (?<name>[^\\t]*+(?=\\t)|\\H*+) \\h*+ (?<value>.*)
          """,
          Pattern.COMMENTS | Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

  private CookiesTxt() {}

  /** Empty if the text is in another format. */
  static List<ExportedCookie> read(String text) {
    // Many tools never write the mark, so its lack says something only where it is in use.
    boolean marks = text.contains(HTTP_ONLY);
    return text.lines()
        .map(LINE::matcher)
        .filter(Matcher::matches)
        .map(line -> cookieOn(line, marks))
        .toList();
  }

  /** How many lines are neither a cookie nor a comment. */
  static int unreadLines(String text) {
    return (int)
        text.lines()
            .filter(line -> !line.matches("\\h*+(#(?!HttpOnly_).*)?"))
            .filter(LINE.asMatchPredicate().negate())
            .count();
  }

  private static ExportedCookie cookieOn(Matcher line, boolean marks) {
    // Cookie Quick Manager writes this column in small letters, and means the opposite by it.
    boolean subdomains = line.group("subdomains").startsWith("T");
    return new ExportedCookie(
        line.group("name"),
        line.group("value").strip(),
        ExportedCookie.domain(line.group("domain"), subdomains),
        line.group("path"),
        ExportedCookie.expiry(line.group("expires")),
        Boolean.parseBoolean(line.group("secure")),
        Optional.of(line.group("mark") != null).filter(any -> marks),
        "",
        Optional.empty());
  }
}
