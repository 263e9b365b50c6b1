package securebrowser.gate.mask;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Picks the secret ones among the fields that page/inspect.js lists. */
final class Fields {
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
  private static final int MIN_FINGERPRINTED = 12;

  private Fields() {}

  /** A value that is split over several boxes is noted both whole and box by box. */
  static void find(List<InspectedField> fields, Findings found) {
    // Fields with no words between them form a run.
    for (List<InspectedField> run :
        fields.stream().collect(Collectors.groupingBy(InspectedField::run)).values()) {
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
              Stream.of("", " ", "-").forEach(glue -> add(String.join(glue, parts), kind, found)));
      for (InspectedField field : run) {
        Optional<Span.Kind> kind = shared.or(() -> kindOf(field, false));
        if (kind.isPresent()) {
          field.values().forEach(value -> add(value.strip(), kind.get(), found));
        } else if (namingOf(field) == Naming.ORDINARY
            || (Shape.isAwsId(field.value()) && namingOf(field) == Naming.SECRET)) {
          found.ordinary().add(field.value());
        } else if (!field.type().equals("hidden") && !NO_TEXT.matcher(field.type()).matches()) {
          new TextSecrets(field, found).find();
        }
      }
    }
  }

  /** What the fields for the account's own password hold, or first held. */
  static List<String> accountPasswordsIn(List<InspectedField> fields) {
    return fields.stream()
        .filter(field -> !NO_TEXT.matcher(field.type()).matches() && AccountPassword.isIn(field))
        .filter(field -> !field.isWord() || field.value().matches("\\S{16,}"))
        .flatMap(field -> field.values().stream().map(String::strip))
        .filter(value -> !value.isEmpty() && !value.equals(Masker.COVER))
        .toList();
  }

  /**
   * The passwords that are too short for the keeper to have a fingerprint of them. Whatever its
   * label says, any of them may be the account's.
   */
  static List<String> shortPasswordsIn(List<InspectedField> fields, Findings found) {
    Stream<String> masked =
        Stream.of(found.certain(), found.guessed())
            .flatMap(secrets -> secrets.entrySet().stream())
            .filter(secret -> secret.getValue() == Span.Kind.PASSWORD)
            .map(Map.Entry::getKey);
    Stream<String> revealed =
        fields.stream()
            .filter(field -> !field.isWord() && namingOf(field) == Naming.PASSWORD)
            .map(field -> field.value().strip())
            .filter(found.guessed()::containsKey);
    return Stream.concat(masked, revealed)
        .filter(value -> value.length() < MIN_FINGERPRINTED)
        .toList();
  }

  private static void add(String value, Span.Kind kind, Findings found) {
    (kind == Span.Kind.KEY ? found.guessed() : found.certain()).put(value, kind);
  }

  /** Its label comes before its placeholder, and both before its name. */
  private static Naming namingOf(InspectedField field) {
    List<Naming> said =
        Stream.concat(field.label().lines(), Stream.of(field.name().split(" ", -1)))
            .map(Naming::of)
            .toList();
    return said.stream()
        .filter(naming -> naming != Naming.NOTHING && naming != Naming.MENTION)
        .findFirst()
        .orElse(said.contains(Naming.MENTION) ? Naming.MENTION : Naming.NOTHING);
  }

  private static Optional<Span.Kind> kindOf(InspectedField field, boolean box) {
    String type = field.type();
    String words = field.label() + " " + field.spelledName();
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
        || (!type.equals("hidden")
            && CODE.matcher(words + (box ? " " + field.before() : "")).find())) {
      return Optional.of(Span.Kind.CODE);
    }
    Naming naming =
        box && namingOf(field) == Naming.NOTHING ? Naming.of(field.before()) : namingOf(field);
    // A field that is named as a secret may hold any text. In another, the value must look secret.
    boolean named =
        !type.equals("hidden")
            && (naming == Naming.SECRET
                || naming == Naming.PASSWORD
                || (naming == Naming.MENTION
                    && !ABOUT_A_KEY.matcher(words).find()
                    && !value.matches("(?s).*\\s.*")));
    boolean plain =
        Shape.isPlaceholder(value)
            || Shape.isAwsId(value)
            || value.matches("(ssh|ecdsa)-(?s).*")
            || (naming != Naming.PASSWORD
                && !box
                && (value.matches("[\\d.,]{1,9}") || Shape.likeAnAddress(value)));
    return Optional.of(Span.Kind.KEY).filter(any -> !plain && (named || naming.fits(value)));
  }
}
