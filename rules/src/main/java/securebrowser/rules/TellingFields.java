package securebrowser.rules;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Finds a change of access by the names of a request's fields, where its route names none. A value
 * counts only by being there, or by being one of a few fixed words, so free text never does.
 *
 * @param about the part of the route that says what is written
 */
record TellingFields(Phrase about) {
  private static final Pattern EMPTY = Pattern.compile("|null|\\[]|\\{}|\\(file\\) ");
  private static final Pattern FLAG = Pattern.compile("(?i)true|false|on|off|[01]");
  private static final Pattern OFF = Pattern.compile("(?i)|null|false|off|no|0");
  private static final Pattern BUTTON = Pattern.compile("_?[A-Za-z][A-Za-z_-]{2,40}");
  private static final Pattern PRESSED =
      Pattern.compile("(?i:1|on|true|yes)|\\p{Lu}\\p{Ll}[\\p{L} ]*");
  private static final int MAX_VALUE_CHARS = 40;
  private static final int MAX_NESTED_CHARS = 64 << 10;

  List<AccessChange> changesIn(Parameters parameters) {
    Map<String, AccessChange> byKind = new LinkedHashMap<>();
    Map<String, List<String>> termsOf = new HashMap<>();
    for (Field field : fieldsOf(parameters)) {
      List<String> steps = field.steps();
      for (String step : EMPTY.matcher(field.value()).matches() ? List.<String>of() : steps) {
        boolean leaf = step.equals(steps.get(steps.size() - 1));
        for (String term : termsOf.computeIfAbsent(step, TellingFields::headOf)) {
          kindOf(term, field, leaf)
              .ifPresent(kind -> byKind.putIfAbsent(kind, change(kind, term, field.dottedName())));
        }
      }
      asAButton(field).forEach(change -> byKind.putIfAbsent(change.kind(), change));
    }
    return List.copyOf(byKind.values());
  }

  /** A form can say what to do by the name of a button or a tick box, as in reset_token=1. */
  private List<AccessChange> asAButton(Field field) {
    if (about.isAboutContent()
        || !BUTTON.matcher(field.name()).matches()
        || OFF.matcher(field.value()).matches()) {
      return List.of();
    }
    Segment name = new Segment(field.name(), Vocabulary.get().terms(field.name()));
    boolean pressed =
        name.isVerb()
            ? name.has("delete") || name.has("enable")
            : name.isKnown()
                && name.writes()
                && Phrase.isVerb(name.terms().get(0))
                && PRESSED.matcher(field.value()).matches();
    if (!pressed) {
      return List.of();
    }
    return new TellingRoute(about.with(name))
        .changes().stream().map(change -> change(change.kind(), "", field.name())).toList();
  }

  /** {@code leaf} is false for the name of an object or a list above the value. */
  private Optional<String> kindOf(String term, Field field, boolean leaf) {
    String value = field.value();
    Vocabulary vocabulary = Vocabulary.get();
    // As in show_password=true, which holds no password.
    Predicate<String> onlyAbout =
        kind -> kind.matches("password|email") && (!leaf || FLAG.matcher(value).matches());
    Optional<String> always = vocabulary.kindOf("always-field", term).filter(onlyAbout.negate());
    if (always.isPresent()) {
      return always;
    }
    if (vocabulary.has("visibility-field", term)) {
      return Optional.of("sharing")
          .filter(any -> leaf && changesVisibility(term, value, field.steps().size() == 1));
    }
    if (about.isAboutContent() || about.isAbout("sign-in") || isInContent(field)) {
      return Optional.empty();
    }
    if (vocabulary.has("choice-field", term)) {
      return vocabulary.kindOf("value", wordsOf(value));
    }
    boolean ofPerson = about.isAbout("account") || about.isAbout("person");
    boolean ofAccount = ofPerson || about.isAbout("settings");
    boolean ofGroup = about.isAbout("group");
    boolean edits = about.isAbout("project") && !about.creates();
    return vocabulary
        .kindOf("field", term)
        .filter(any -> !vocabulary.has("idle-value", wordsOf(value)))
        .or(() -> vocabulary.kindOf("account-field", term).filter(any -> ofAccount && leaf))
        .or(() -> vocabulary.kindOf("person-field", term).filter(any -> ofPerson && leaf))
        .or(() -> vocabulary.kindOf("group-field", term).filter(any -> ofGroup))
        .or(() -> vocabulary.kindOf("edit-field", term).filter(any -> edits && leaf))
        .filter(onlyAbout.negate());
  }

  /** A new thing's visibility changes nothing, and a comment's is a part of writing it. */
  private boolean changesVisibility(String term, String value, boolean topLevel) {
    boolean opens =
        Vocabulary.get().has("open-value", value.equals("true") ? term : wordsOf(value));
    return about.isAboutContent()
        ? opens
            && (about.isAbout("document") || (value.equals("true") && topLevel && !about.creates()))
        : !about.creates() && (about.subject().isPresent() || opens);
  }

  private static String wordsOf(String value) {
    return value.length() > MAX_VALUE_CHARS ? "" : String.join(" ", Vocabulary.get().terms(value));
  }

  /** As in events[0].role, whatever the route is. */
  private static boolean isInContent(Field field) {
    List<String> steps = field.steps();
    return steps.size() > 1
        && headOf(steps.get(steps.size() - 2)).stream()
            .anyMatch(term -> Vocabulary.get().has("content", term));
  }

  /** The last term of a name says what it holds: email_format is a format. */
  private static List<String> headOf(String name) {
    List<String> terms = new ArrayList<>(Vocabulary.get().fieldTerms(name));
    while (terms.size() > 1 && Vocabulary.get().has("field-ending", terms.get(terms.size() - 1))) {
      terms.remove(terms.size() - 1);
    }
    return terms.isEmpty() || Vocabulary.get().has("field-beginning", terms.get(0))
        ? List.of()
        : List.of(terms.get(terms.size() - 1));
  }

  private static List<Field> fieldsOf(Parameters parameters) {
    List<Field> fields = new ArrayList<>(parameters.all().toList());
    fields.addAll(parameters.mutations().arguments());
    List<Field> given = List.copyOf(fields);
    for (int i = 0; i < given.size(); i++) {
      Field field = given.get(i);
      if (i > 0
          && field.leaf().equals("value")
          && Vocabulary.get().matches("naming", given.get(i - 1).leaf())) {
        fields.add(new Field(given.get(i - 1).value(), field.value())); // As in key=email&value=...
      } else if (field.value().length() <= MAX_NESTED_CHARS
          && field.value().startsWith("{")
          && !Vocabulary.get().matches("text", field.leaf())) {
        Body.parsed(field.value())
            .ifPresent(json -> fields.addAll(Field.leaves(field.name(), json).toList()));
      }
    }
    return fields;
  }

  private static AccessChange change(String kind, String term, String name) {
    return new AccessChange(
        kind,
        Vocabulary.get().says(kind),
        List.of(new AccessChange.Sign(name, term)),
        Optional.of(name));
  }
}
