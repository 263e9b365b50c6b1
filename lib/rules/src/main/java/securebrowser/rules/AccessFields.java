package securebrowser.rules;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import securebrowser.config.json.Trees;

/**
 * Finds a change of access by the names of a request's fields, where its route names none. A value
 * counts only by being there, or by being one of a few fixed words, so free text never does.
 */
final class AccessFields {
  private static final Pattern EMPTY = Pattern.compile("|\\[]|\\{}|\\(file\\) ");
  private static final Pattern FLAG = Pattern.compile("(?i)true|false|on|off|[01]");
  private static final Pattern QUOTED_LITERAL =
      Pattern.compile("(?i)\"(null|true|false|on|off|[01])\"");
  // As in variables.input.visibility. A deeper one belongs to a saved layout or the like.
  private static final int MAX_SETTING_DEPTH = 3;
  private static final int MAX_VALUE_CHARS = 40;
  private static final int MAX_NESTED_CHARS = 64 << 10;

  /** A field with a known term in one of its name's steps, which is the last if {@code leaf}. */
  private record Clue(Parameter field, String term, boolean leaf) {}

  private final Body body;
  private final Set<Clue> clues = new LinkedHashSet<>();
  private final Set<Segment> buttons = new LinkedHashSet<>();
  private final Map<String, List<String>> heads = new HashMap<>();
  private @Nullable Boolean literals;

  AccessFields(Parameters parameters) {
    body = parameters.request.body();
    for (Parameter field : fieldsOf(parameters)) {
      List<String> steps = field.steps();
      for (String step : EMPTY.matcher(field.value()).matches() ? List.<String>of() : steps) {
        for (String term : headOf(step)) {
          Parameter shown = new Parameter(field.dottedName(), shortened(field.value()));
          clues.add(new Clue(shown, term, step.equals(steps.get(steps.size() - 1))));
        }
      }
      Buttons.pressed(field).ifPresent(buttons::add);
    }
  }

  /** {@code about} is the part of the route that says what is written. */
  List<AccessChange> changesTo(Phrase about) {
    List<AccessChange> changes = new ArrayList<>();
    for (Clue clue : clues) {
      kindOf(clue, about)
          .ifPresent(kind -> changes.add(change(kind, clue.term(), clue.field().name())));
    }
    for (Segment button : about.isAboutContent() ? Set.<Segment>of() : buttons) {
      new AccessRoutes(about.with(button))
          .changes()
          .forEach(it -> changes.add(change(it.kind(), "", button.text())));
    }
    return changes;
  }

  private Optional<String> kindOf(Clue clue, Phrase about) {
    Parameter field = clue.field();
    String term = clue.term();
    String value = field.value();
    boolean leaf = clue.leaf();
    Predicate<String> sets = kind -> !setsNothing(kind, clue);
    Optional<String> always = Vocabulary.kindOf("always-field", term).filter(sets);
    if (always.isPresent()) {
      return always;
    }
    if (Vocabulary.has("visibility-field", term)) {
      boolean shares =
          leaf
              && !value.equals("null")
              && changesVisibility(term, value, field.steps().size(), about);
      return shares ? Optional.of("sharing") : Optional.empty();
    }
    if (about.isAboutContent() || about.isAbout("sign-in") || isInContent(field)) {
      return Optional.empty();
    }
    if (Vocabulary.has("choice-field", term)) {
      return Vocabulary.kindOf("value", wordsOf(value));
    }
    boolean ofPerson = about.isAbout("account") || about.isAbout("person");
    boolean ofAccount = ofPerson || about.isAbout("settings");
    boolean own = leaf || Vocabulary.has("group", term);
    boolean ofGroup = about.isAbout("group");
    boolean edits = about.isAbout("project") && !about.creates();
    return Vocabulary.kindOf("field", term)
        .filter(any -> !Vocabulary.has("idle-value", wordsOf(value)))
        .or(() -> Vocabulary.kindOf("account-field", term).filter(any -> ofAccount && leaf))
        .or(() -> Vocabulary.kindOf("person-field", term).filter(any -> ofPerson && own))
        .or(() -> Vocabulary.kindOf("group-field", term).filter(any -> ofGroup))
        .or(() -> Vocabulary.kindOf("edit-field", term).filter(any -> edits && leaf))
        .filter(sets);
  }

  /** As in show_password=true. But a password can also be the word "true". */
  private boolean setsNothing(String kind, Clue clue) {
    String value = clue.field().value();
    if (!kind.matches("password|email")) {
      return value.equals("null");
    }
    boolean literal = value.equals("null") || FLAG.matcher(value).matches();
    return !clue.leaf()
        || (literal
            && (Vocabulary.fieldTerms(clue.field().leaf()).size() > 1 || hasOnlyTrueLiterals()));
  }

  /** Whether the body is JSON in which no text looks like null or a flag. */
  private boolean hasOnlyTrueLiterals() {
    if (literals == null) {
      literals =
          body.kind() == Body.Kind.JSON && !QUOTED_LITERAL.matcher(Trees.text(body.json())).find();
    }
    return literals;
  }

  /** The content of a long value does not matter, so all of them are made equal. */
  private static String shortened(String value) {
    return value.length() > MAX_VALUE_CHARS ? "..." : value;
  }

  /** A new thing's visibility changes nothing, and a comment's is a part of writing it. */
  private static boolean changesVisibility(String term, String value, int depth, Phrase about) {
    boolean opens = Vocabulary.has("open-value", value.equals("true") ? term : wordsOf(value));
    return about.isAboutContent()
        ? opens
            && (about.isAbout("document")
                || (value.equals("true") && depth == 1 && !about.creates()))
        : !about.creates()
            && (opens || (about.subject().isPresent() && depth <= MAX_SETTING_DEPTH));
  }

  private static String wordsOf(String value) {
    return String.join(" ", Vocabulary.terms(value));
  }

  /** As in events[0].role, whatever the route is. */
  private boolean isInContent(Parameter field) {
    List<String> steps = field.steps();
    return steps.size() > 1
        && headOf(steps.get(steps.size() - 2)).stream()
            .anyMatch(term -> Vocabulary.has("content", term));
  }

  /** The last term of a name says what it holds: email_format is a format. */
  private List<String> headOf(String name) {
    return heads.computeIfAbsent(name, AccessFields::lastTermOf);
  }

  private static List<String> lastTermOf(String name) {
    List<String> terms = new ArrayList<>(Vocabulary.fieldTerms(name));
    while (terms.size() > 1 && Vocabulary.has("field-ending", terms.get(terms.size() - 1))) {
      terms.remove(terms.size() - 1);
    }
    return terms.isEmpty()
            || Vocabulary.has("field-beginning", terms.get(0))
            || !Vocabulary.knows(terms.get(terms.size() - 1))
        ? List.of()
        : List.of(terms.get(terms.size() - 1));
  }

  private static List<Parameter> fieldsOf(Parameters parameters) {
    List<Parameter> fields = new ArrayList<>(parameters.all().toList());
    fields.addAll(parameters.mutations().arguments());
    List<Parameter> given = List.copyOf(fields);
    for (int i = 0; i < given.size(); i++) {
      Parameter field = given.get(i);
      if (i > 0
          && field.leaf().equals("value")
          && Vocabulary.matches("naming", given.get(i - 1).leaf())) {
        fields.add(
            new Parameter(given.get(i - 1).value(), field.value())); // As in key=email&value=...
      } else if (field.value().length() <= MAX_NESTED_CHARS
          && field.value().startsWith("{")
          && !Vocabulary.matches("text", field.leaf())) {
        Body.parsed(field.value())
            .ifPresent(json -> fields.addAll(Parameter.leaves(field.name(), json).toList()));
      }
    }
    return fields;
  }

  private static AccessChange change(String kind, String term, String name) {
    List<AccessChange.Sign> signs = List.of(new AccessChange.Sign(name, term));
    return new AccessChange(kind, Vocabulary.says(kind), signs, Optional.of(name));
  }
}
