package securebrowser.gate.mask;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import securebrowser.common.Failure;
import securebrowser.config.json.Trees;

/** Picks the credentials among cookies and storage. Ordinary values must stay readable. */
final class SessionValues {
  private static final int MAX_LENGTH = 16 << 10;
  private static final int MAX_NESTING = 3;
  private static final Pattern PASSWORD = name("passw|passphrase|pwd|^pass$|^pw$");
  private static final Pattern CREDENTIAL =
      name(
          "sess|sid$|token|auth(?!or)|authoriz|secret|jwt|cred|bearer|api.?key|remember|refresh|access|ticket|csrf|xsrf");
  private static final Pattern ORDINARY =
      name(
          "user|name|e?mail|lang|locale|theme|project|repo|org|team|tenant|workspace|account|redirect|return|url|path|zone|version|recent|selected|last|current|id$");
  private static final Pattern DESCRIBES_CREDENTIAL =
      name("(user|user.?name|user.?id|mail|type|provider|method|url|scope|expir\\w*|_at|time)$");
  private static final Pattern PLAIN =
      Pattern.compile(
          "(?s)[A-Z]?[a-z]{1,15}([ ._/-][A-Z]?[a-z]{1,15}){0,2}|\\d{1,13}(\\.\\d+)?|\\d{4}-\\d\\d-\\d\\d[T ][\\d:.Z+-]*|[\\w.+-]+@[\\w.-]+|(https?://|/\\w*/).*");
  private static final Pattern PROSE = Pattern.compile("[a-z]{2}[ +][a-z]{2,20}[ +][a-z]{2}");
  private static final Pattern TOKEN = Pattern.compile("[\\w+/=.~%:|-]+");

  private SessionValues() {}

  /** The credentials in a named value: the value itself, or the parts of one that has structure. */
  static void collect(String name, JsonNode value, boolean httpOnly, Consumer<String> found) {
    collect(name, value, httpOnly, MAX_NESTING, found);
  }

  /** Every text in a value that is long enough to be a credential, inside JSON too. */
  static void everyText(JsonNode value, Consumer<String> found) {
    value.forEach(part -> everyText(part, found));
    String text = value.isTextual() ? value.asText() : "";
    parsed(text)
        .ifPresentOrElse(
            inner -> everyText(inner, found),
            () -> {
              if (text.length() >= 8 && !PLAIN.matcher(text).matches()) {
                found.accept(text);
              }
            });
  }

  private static void collect(
      String name, JsonNode value, boolean httpOnly, int nesting, Consumer<String> found) {
    if (value.isArray()) {
      value.forEach(item -> collect(name, item, httpOnly, nesting, found));
    }
    // Wrappers such as an IndexedDB record's "value" take their name from the key beside them.
    String label =
        Stream.of("key", "k", "name")
            .map(value::path)
            .filter(JsonNode::isTextual)
            .map(JsonNode::asText)
            .findFirst()
            .orElse(name);
    value.forEachEntry(
        (key, member) -> {
          if (!key.matches("k|name|keyPath") && !(key.equals("key") && value.has("value"))) {
            collect(
                key.matches("v|o|a|value|valueEncoded|data|records") ? label : key,
                member,
                false,
                nesting,
                found);
          }
        });
    if (!value.isTextual()) {
      return;
    }
    String text = value.asText();
    String decoded = Unescaped.of(text).text();
    Optional<JsonNode> inner =
        nesting > 0 ? parsed(text).or(() -> parsed(decoded)) : Optional.empty();
    inner.ifPresent(parts -> collect(name, parts, httpOnly, nesting - 1, found));
    if (text.length() <= MAX_LENGTH
        && (httpOnly || inner.isEmpty())
        && isCredential(name, decoded, httpOnly)) {
      found.accept(text);
      // A signed cookie wraps the id that a site would show.
      Stream.of(decoded.split("[.|:&=,; \"]", -1))
          .filter(part -> part.length() >= 16 && looksLikeAToken(part))
          .forEach(found);
    }
  }

  private static boolean isCredential(String name, String text, boolean httpOnly) {
    if (PASSWORD.matcher(name).find()) {
      return text.length() >= ValueMatcher.WINDOW;
    }
    if (text.length() < 8
        || PLAIN.matcher(text).matches()
        || DESCRIBES_CREDENTIAL.matcher(name).find()) {
      return httpOnly && text.length() >= 32 && looksLikeAToken(text);
    }
    if (CREDENTIAL.matcher(name).find()) {
      return true;
    }
    // A flash message for the next page is no session value, though it may hold a new API key.
    if (PROSE.matcher(text).find() || name.toLowerCase(Locale.ROOT).contains("flash")) {
      return false;
    }
    if (ORDINARY.matcher(name).find()) {
      return httpOnly && text.length() > 40 && looksLikeAToken(text);
    }
    return httpOnly
        ? text.length() >= 12 || looksLikeAToken(text)
        : text.length() >= 16 && looksLikeAToken(text);
  }

  /** Whether digits, small and capital letters alternate as they do in no word or slug. */
  static boolean looksLikeAToken(String text) {
    int changes = 0;
    for (int i = 1; i < text.length(); i++) {
      char before = text.charAt(i - 1);
      char now = text.charAt(i);
      changes +=
          Character.isLetterOrDigit(before)
                  && Character.isLetterOrDigit(now)
                  && Character.getType(before) != Character.getType(now)
              ? 1
              : 0;
    }
    return changes >= 3
        && changes * 8 >= Math.min(text.length(), 64)
        && TOKEN.matcher(text).matches();
  }

  private static Optional<JsonNode> parsed(String text) {
    try {
      return !text.isEmpty() && "{[\"".indexOf(text.charAt(0)) >= 0
          ? Optional.of(Trees.parse(text))
          : Optional.empty();
    } catch (Failure notJson) {
      return Optional.empty();
    }
  }

  private static Pattern name(String words) {
    return Pattern.compile(words, Pattern.CASE_INSENSITIVE);
  }
}
