package securebrowser.gate.mask;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The secrets and the look-alikes in one frame.
 *
 * @param certain the values of fields that are marked as a password or a one-time code
 * @param guessed values that only a label calls secret; they are masked on that page alone
 * @param ordinary values that a label says are not secret
 */
record Findings(
    Map<String, Span.Kind> certain, Map<String, Span.Kind> guessed, Set<String> ordinary) {
  static Findings in(List<InspectedField> fields) {
    Findings found = new Findings(new HashMap<>(), new HashMap<>(), new HashSet<>());
    Fields.find(fields.stream().filter(field -> !field.isWord()).toList(), found);
    fields.stream()
        .filter(InspectedField::isWord)
        .forEach(word -> new TextSecrets(word, found).find());
    for (Map<String, Span.Kind> secrets : List.of(found.certain, found.guessed)) {
      secrets.keySet().removeAll(Set.of("", Masker.COVER));
    }
    return found;
  }

  /** A value in groups may be drawn as pieces, and be read without its spaces. */
  void guess(String value, Span.Kind kind) {
    guessed.put(value, kind);
    guessed.put(value.replace(" ", ""), kind);
    if (value.matches("\\w{3,5}( \\w{3,5})++")) {
      Stream.of(value.split(" ", -1)).forEach(piece -> guessed.put(piece, Span.Kind.KEY));
    }
  }
}
