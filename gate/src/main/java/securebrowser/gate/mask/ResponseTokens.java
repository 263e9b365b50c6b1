package securebrowser.gate.mask;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import securebrowser.common.Failure;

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
  // The masks need many times this much memory, in a process that other sessions share.
  private static final int MAX_CHARS = 256 << 10;
  private static final int MAX_NAMES = 1000;

  private final PageText path;
  private final String body;
  private final Map<String, Boolean> secretNames = new HashMap<>();

  public ResponseTokens(PageText url, PageText body) {
    this.path = url.path().orElse(PageText.EMPTY);
    this.body = body.raw();
  }

  /** Whether it holds what looks like the token of a login, with which script could sign in. */
  public boolean holdALogin() {
    boolean issues = path.has(ISSUES_TOKENS) && !path.has(ANTI_FORGERY);
    return find((name, value) -> isLogin(Naming.wordsOf(name), issues) && value.length() >= 16)
        .findAny()
        .isPresent();
  }

  /** Every value that is to be masked. It fails if there are too many. */
  Map<String, Span.Kind> all() {
    boolean issues = path.has(ISSUES_TOKENS);
    Map<String, Span.Kind> found = new HashMap<>();
    AtomicInteger chars = new AtomicInteger();
    find((name, value) ->
            isSecret(name)
                || (issues
                    && value.length() >= 16
                    && !ID_NAME.matcher(Naming.wordsOf(name)).matches()))
        .forEach(
            value -> {
              if (found.put(value, Span.Kind.KEY) == null
                  && chars.addAndGet(value.length()) > MAX_CHARS) {
                throw new Failure(
                    "the request has run, but its answer is withheld, because it has more than the limit of %d KiB of tokens to mask; ask for less at a time"
                        .formatted(MAX_CHARS >> 10));
              }
            });
    return found;
  }

  private static boolean isLogin(String words, boolean issues) {
    return LOGIN_NAME.matcher(words).matches() || (issues && words.matches("token|"));
  }

  private boolean isSecret(String name) {
    if (secretNames.size() > MAX_NAMES) {
      secretNames.clear();
    }
    return secretNames.computeIfAbsent(name, ResponseTokens::namesASecret);
  }

  private static boolean namesASecret(String name) {
    return Naming.of(name) == Naming.SECRET
        || LOGIN_NAME.matcher(Naming.wordsOf(name)).matches()
        || ANTI_FORGERY.matcher(name).find();
  }

  /** {@code wanted} gets each name and value. A body that is one value has the empty name. */
  private Stream<String> find(BiPredicate<String, String> wanted) {
    Matcher alone = ALONE.matcher(body);
    return Stream.concat(
            alone.matches() ? Stream.of(Map.entry("", valueOf(alone.group(1)))) : Stream.empty(),
            NAMED.matcher(body).results().map(it -> Map.entry(it.group(1), valueOf(it.group(2)))))
        .filter(named -> wanted.test(named.getKey(), named.getValue()))
        .map(Map.Entry::getValue)
        .filter(value -> Naming.SECRET.fits(Unescaped.of(value).text()));
  }

  // In JSON within JSON, the closing quote has a backslash.
  private static String valueOf(String written) {
    return written.endsWith("\\") ? written.substring(0, written.length() - 1) : written;
  }
}
