package securebrowser.gate.mask;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Picks the secret ones among the fields and lone words that page/inspect.js lists. */
final class Fields {
  private static final Pattern KEY =
      Pattern.compile(
          "token|secret|(?<![a-z])key(?![a-z])|(api|access|private|license|app).?key|passphrase|password|(recovery|backup).?code|credential|schlüssel|clé|clave|chiave|chave|jeton|ключ|токен|密钥|令牌|トークン|キー|토큰",
          Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
  private static final Pattern ABOUT_A_KEY =
      Pattern.compile(
          "(?i)(?<![a-z])(name|title|label|description|note|expir\\w*|scopes?|search|filter|public|sort|project|issue)(?![a-z])");
  private static final Pattern CODE =
      Pattern.compile(
          "(?i)(?<![a-z0-9])(t?otp|2fa(?![a-f0-9])|mfa)|one.?time|passcode|(verification|security|authentication).?code");
  private static final Pattern NO_TEXT =
      Pattern.compile("checkbox|radio|submit|button|reset|file|range|color|date.*");
  private static final int MIN_BOXES = 3;
  private static final int MAX_BOX = 8;

  private Fields() {}

  /** Each secret value, with its kind. Split boxes give their parts and their whole. */
  static Map<String, Span.Kind> secretsIn(List<Field> fields) {
    Map<String, Span.Kind> secrets = new HashMap<>();
    // Fields with no words between them form a run.
    for (List<Field> run : fields.stream().collect(Collectors.groupingBy(Field::run)).values()) {
      List<String> parts = run.stream().map(field -> field.value().strip()).toList();
      boolean boxes =
          run.size() >= MIN_BOXES && parts.stream().allMatch(part -> part.length() <= MAX_BOX);
      boolean digits =
          boxes && run.size() > MIN_BOXES && run.stream().allMatch(field -> field.maxLength() == 1);
      Optional<Span.Kind> shared =
          !boxes
              ? Optional.empty()
              : run.stream()
                  .flatMap(field -> kindOf(field, true).stream())
                  .findFirst()
                  .or(() -> Optional.of(Span.Kind.CODE).filter(kind -> digits));
      shared.ifPresent(
          kind ->
              Stream.of("", " ", "-").forEach(glue -> secrets.put(String.join(glue, parts), kind)));
      for (Field field : run) {
        shared
            .or(() -> kindOf(field, false))
            .ifPresent(kind -> field.values().forEach(value -> secrets.put(value.strip(), kind)));
      }
    }
    secrets.keySet().removeAll(Set.of("", Masker.COVER));
    return secrets;
  }

  /** What the fields for the account's own password hold, or first held. */
  static List<String> accountPasswordsIn(List<Field> fields) {
    return fields.stream()
        .filter(field -> !NO_TEXT.matcher(field.type()).matches() && AccountPassword.isIn(field))
        .flatMap(field -> field.values().stream().map(String::strip))
        .filter(value -> !value.isEmpty() && !value.equals(Masker.COVER))
        .toList();
  }

  static boolean namesAKey(String words) {
    return KEY.matcher(words).find();
  }

  private static Optional<Span.Kind> kindOf(Field field, boolean box) {
    String type = field.type();
    String words = field.label() + " " + field.spelledName();
    String before = field.before();
    String value = field.value();
    if (type.equals("password")
        || field.completesAs("password")
        || (type.equals("text") && AccountPassword.isNamedBy(field.label()))) {
      return Optional.of(Span.Kind.PASSWORD);
    }
    if (NO_TEXT.matcher(type).matches()) {
      return Optional.empty();
    }
    if (field.completesAs("one-time-code")
        || (!type.equals("hidden") && CODE.matcher(words + (box ? " " + before : "")).find())) {
      return Optional.of(Span.Kind.CODE);
    }
    boolean random = value.length() >= 16 && SessionValues.looksRandom(value);
    boolean labelled =
        namesAKey(words)
            && (random || !(type.equals("hidden") || ABOUT_A_KEY.matcher(words).find()));
    // Nearby words are weak evidence: a commit's hash can follow a message about a token.
    boolean announced =
        (box || random) && !type.equals("hidden") && !field.linked() && namesAKey(before);
    return labelled || announced ? Optional.of(Span.Kind.KEY) : Optional.empty();
  }
}
