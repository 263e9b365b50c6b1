package securebrowser.gate.mask;

import java.util.HashMap;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the tokens that a response hands out, which the gate may never have seen before. It goes by
 * the name before a value in JSON, XML or a form, and by the response's address.
 */
public final class ResponseTokens {
  private static final String VALUE = "([\\w+/=.~|:%\\\\-]{10,16384}+)";
  private static final Pattern NAMED =
      Pattern.compile(
          "(?<![\\w.-])([\\w.-]{1,64}+)(?:\\\\?\"\\s*+:\\s*+(?:\\[\\s*+|\\{\\s*+\"value\"\\s*+:\\s*+)?\\\\?\"|=|>\\s*+)(?:(?i:bearer) )?"
              + VALUE);
  private static final Pattern ALONE = Pattern.compile("\\s*+\"?" + VALUE + "\"?\\s*+");
  private static final Pattern LOGIN_NAME =
      Pattern.compile("(.* )?((access|auth|authentication|id|refresh|bearer|session) ?token|jwt)");
  private static final Pattern ANTI_FORGERY = Pattern.compile("(?i)[cx]srf|forgery");
  private static final Pattern ID_NAME =
      Pattern.compile("(.* )?(id|uuid|guid|name|fingerprint|cursor|(page|next) token)");
  private static final Pattern ISSUES_TOKENS =
      Pattern.compile(
          "(?i)[/_-](tokens?|api[_-]?keys?|secrets?|credentials?|session|refresh|auth|login)(\\.\\w+|/)?$");

  private final PageText path;
  private final String body;

  public ResponseTokens(PageText url, PageText body) {
    this.path = url.path().orElse(PageText.EMPTY);
    this.body = body.raw();
  }

  /** Whether it holds what looks like the token of a login, with which script could sign in. */
  public boolean holdALogin() {
    boolean issues = path.has(ISSUES_TOKENS) && !path.has(ANTI_FORGERY);
    return !find((name, value) -> isLogin(Naming.wordsOf(name), issues) && value.length() >= 16)
        .isEmpty();
  }

  /** Every value that is to be masked. */
  Map<String, Span.Kind> all() {
    boolean issues = path.has(ISSUES_TOKENS);
    Map<String, Boolean> secretNames = new HashMap<>();
    return find(
        (name, value) ->
            secretNames.computeIfAbsent(name, ResponseTokens::isSecret)
                || (issues
                    && value.length() >= 16
                    && !ID_NAME.matcher(Naming.wordsOf(name)).matches()));
  }

  private static boolean isLogin(String words, boolean issues) {
    return LOGIN_NAME.matcher(words).matches() || (issues && words.matches("token|"));
  }

  private static boolean isSecret(String name) {
    return Naming.of(name) == Naming.SECRET
        || LOGIN_NAME.matcher(Naming.wordsOf(name)).matches()
        || ANTI_FORGERY.matcher(name).find();
  }

  /** {@code wanted} gets each name and value. A body that is one value has the empty name. */
  private Map<String, Span.Kind> find(BiPredicate<String, String> wanted) {
    Map<String, Span.Kind> found = new HashMap<>();
    Matcher alone = ALONE.matcher(body);
    if (alone.matches()) {
      add("", alone.group(1), wanted, found);
    }
    for (Matcher named = NAMED.matcher(body); named.find(); ) {
      add(named.group(1), named.group(2), wanted, found);
    }
    return found;
  }

  private static void add(
      String name,
      String written,
      BiPredicate<String, String> wanted,
      Map<String, Span.Kind> found) {
    // In JSON within JSON, the closing quote has a backslash.
    String value = written.endsWith("\\") ? written.substring(0, written.length() - 1) : written;
    if (wanted.test(name, value) && Naming.SECRET.fits(Unescaped.of(value).text())) {
      found.put(value, Span.Kind.KEY);
    }
  }
}
