package securebrowser.rules;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import securebrowser.config.Rule;

/**
 * Writes the parts of a request as a rule. The agent chose them, so only an id becomes a wildcard.
 */
public final class RuleText {
  // A number, a UUID or hash, a long mixed token, or what the log has masked or cut.
  private static final Pattern ID =
      Pattern.compile(
          "\\d+|(?=.*\\d)[\\p{XDigit}-]{7,}|(?=(\\D*\\d){3})(?=.*[A-Za-z])[\\w=-]{12,}|.*(\\[masked: |\\.\\.\\.).*");
  private static final Pattern LOGGED = Pattern.compile("(?<!\\S)([\\w.-]+)=(\\S+)");
  private static final int MAX_SEGMENT = 100;

  private RuleText() {}

  /** The path with {@code *} for each id. */
  public static String withoutIds(String path) {
    return Stream.of(path.split("/", -1))
        .map(
            segment ->
                segment.length() > MAX_SEGMENT || ID.matcher(segment).matches()
                    ? Rule.ANY
                    : literal(segment))
        .collect(joining("/"));
  }

  /** Whether a path has a wildcard at either end, which would cover unrelated requests. */
  public static boolean isOpenEnded(String glob) {
    return glob.matches("/?\\*.*|.*\\*/?");
  }

  /**
   * The conditions for a route as the log has it, sorted. What is masked or cut becomes a wildcard.
   */
  public static List<String> conditionsIn(String route) {
    return LOGGED
        .matcher(route)
        .results()
        .limit(Route.MAX_SHOWN)
        .map(
            found ->
                found.group(1)
                    + "="
                    + (found.group(2).matches(".*(\\[|\\.\\.\\.).*")
                        ? Rule.ANY
                        : withoutIds(found.group(2))))
        .distinct()
        .sorted()
        .toList();
  }

  /** With {@code wide}, ids inside the path become wildcards. */
  static String path(String path, boolean wide) {
    return wide && !isOpenEnded(withoutIds(path)) ? withoutIds(path) : literal(path);
  }

  static String condition(Parameter field, boolean wide) {
    String value = field.value().replace("%", "%25");
    return field.name() + "=" + (value.startsWith("/") ? path(value, wide) : literal(value));
  }

  static String anyValueOf(String name) {
    return literal(name.replace("%", "%25").replace("=", "%3D")) + "=" + Rule.ANY;
  }

  private static String literal(String text) {
    return text.replace("*", "%2A").replace(" ", "%20");
  }
}
