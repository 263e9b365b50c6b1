package securebrowser.config;

import java.net.URL;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import securebrowser.common.Failure;
import securebrowser.common.Origin;
import securebrowser.common.Text;

/**
 * One line of {@code rules}, such as {@code ask POST /pulls/* do=merge}.
 *
 * @param origin empty for a path on the site; like the path, it may hold {@code *}
 * @param text the line as it was written
 */
public record Rule(
    Effect effect,
    String method,
    Optional<String> origin,
    String path,
    List<Condition> conditions,
    String text) {
  /** From the mildest to the strictest. */
  public enum Effect {
    ALLOW,
    ASK,
    DENY;

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** {@code NAME=GLOB}, as it was written. */
  public record Condition(String name, String glob) {}

  public static final String ANY = "*";
  public static final String WEBSOCKET = "WEBSOCKET";

  /** The methods that a rule can name. A misspelt one would silently match nothing. */
  public static final List<String> METHODS =
      List.of(
          ("GET HEAD OPTIONS POST PUT PATCH DELETE WEBSOCKET QUERY"
                  + " COPY LOCK MKCOL MOVE PROPFIND PROPPATCH REPORT SEARCH UNLOCK")
              .split(" ", -1));

  private static final int MAX_LENGTH = 2000;
  private static final Pattern URL = Pattern.compile("([A-Za-z*]+://[^/]*)(.*)");

  public static Rule parse(String written) {
    List<String> words = wordsOf(written);
    if (words.size() < 3) {
      throw new Failure("a rule begins with three words, like \"deny POST /settings/*\"");
    }
    String text = String.join(" ", words);
    Matcher url = URL.matcher(words.get(2));
    boolean whole = url.matches();
    return new Rule(
        effect(words.get(0)),
        method(words.get(1)),
        whole ? Optional.of(origin(url.group(1))) : Optional.empty(),
        path(!whole ? words.get(2) : url.group(2).isEmpty() ? "/*" : url.group(2)),
        words.stream().skip(3).map(Rule::condition).toList(),
        text);
  }

  /**
   * One of {@code read_only_exceptions}, which is an allow rule without its first word. There, a
   * URL with no path means the path /, except for a WebSocket.
   */
  public static Rule parseException(String written) {
    List<String> words = wordsOf(written);
    String method = words.get(0).toUpperCase(Locale.ROOT);
    Matcher url = URL.matcher(words.size() < 2 ? "" : words.get(1));
    if (!method.matches("[A-Z]+") || !url.matches()) {
      throw new Failure("write a method and a whole URL, like POST https://example.com/graphql");
    }
    return new Rule(
        Effect.ALLOW,
        method,
        Optional.of(origin(url.group(1))),
        path(
            method.equals(WEBSOCKET) && url.group(2).length() <= 1
                ? "/*"
                : url.group(2).isEmpty() ? "/" : url.group(2)),
        words.stream().skip(2).map(Rule::condition).toList(),
        String.join(" ", words));
  }

  /** An origin as rules spell it. A name with a final dot reaches the same server. */
  public static String withoutFinalDot(String origin) {
    return origin.replaceFirst("\\.(:\\d+)?$", "$1");
  }

  private static List<String> wordsOf(String written) {
    if (written.length() > MAX_LENGTH) {
      throw new Failure("a rule is at most " + MAX_LENGTH + " characters long; shorten it with *");
    }
    return List.of(Text.strip(written).split("[\\s\\h]+", -1));
  }

  private static Condition condition(String word) {
    String[] parts = word.split("=", 2);
    if (parts.length < 2 || parts[0].isEmpty()) {
      throw new Failure(
          Text.quote(word)
              + " is no condition; after the path write NAME=GLOB, like action=delete*, with no space around the =, and write a space in a path or a value as %20");
    }
    if (parts[0].matches(".*[*?&].*") || parts[0].endsWith("!") || word.matches(".*&[^=]+=.*")) {
      throw new Failure(
          "a condition names one parameter in full, like action=delete*; part several with spaces");
    }
    if (word.matches("(?s).*(\\p{C}|=[\"'\u201c\u2018]).*")) {
      throw new Failure(
          "write a condition's value without quotes, and escape an odd character as in a URL");
    }
    return new Condition(parts[0], parts[1]);
  }

  private static String method(String word) {
    String method = word.toUpperCase(Locale.ROOT);
    if (!method.equals(ANY) && !METHODS.contains(method)) {
      List<String> known = METHODS.stream().map(it -> it.toLowerCase(Locale.ROOT)).toList();
      throw new Failure(
          "%s is no method; write * for any, or one such as %s"
              .formatted(Text.quote(word), UserJson.nearest(word, known).toUpperCase(Locale.ROOT)));
    }
    return method;
  }

  private static Effect effect(String word) {
    return Stream.of(Effect.values())
        .filter(effect -> effect.name().equalsIgnoreCase(word))
        .findFirst()
        .orElseThrow(
            () -> new Failure("a rule begins with allow, ask or deny, not " + Text.quote(word)));
  }

  private static String origin(String written) {
    String origin = written.toLowerCase(Locale.ROOT).replaceFirst("^ws", "http");
    if (!origin.contains(ANY)) {
      return Origin.parse(withoutFinalDot(origin)).toString();
    }
    if (!origin.matches("(https?|http\\*|\\*)://[a-z0-9*.:\\[\\]_-]+")) {
      throw new Failure("write an origin with * in ASCII, like https://*.example.com");
    }
    return origin.replaceFirst("^(http://.*):80$|^(https://.*):443$", "$1$2");
  }

  private static String path(String path) {
    if (!path.startsWith("/") && !path.startsWith(ANY)) {
      throw new Failure("a path begins with /, and a whole URL with https://");
    }
    if (path.matches(".*[?#].*")) {
      throw new Failure(
          "a path has no query and no fragment; write a parameter after a space, like /index.php action=delete");
    }
    if (path.matches("(?s).*[{}<>\\p{C}].*")) {
      throw new Failure(
          "write * for a part of a path that varies, and escape an odd character as in a URL");
    }
    return path;
  }

  /** Whether it comes first for the plainly spelt requests that {@code later} is meant for. */
  boolean hides(Rule later) {
    return (method.equals(ANY) || method.equals(later.method))
        && origin.equals(later.origin)
        && later.conditions.containsAll(conditions)
        && Glob.of(path, ANY).matches(later.path);
  }
}
