package securebrowser.rules;

import java.util.List;
import java.util.Optional;
import securebrowser.config.Glob;
import securebrowser.config.Rule;

/**
 * Why a request seems to change who can get into an account, or where its data goes.
 *
 * @param kind its name in the vocabulary and the log, such as {@code password}
 * @param words what it does, to follow "it"
 * @param signs the parts of the request that say so
 * @param field the one that says so, where the route does not
 */
public record AccessChange(String kind, String words, List<Sign> signs, Optional<String> field) {
  /** A method, a segment of a path, a routing value or a field's name, and the term in it. */
  public record Sign(String text, String term) {
    /** One that no rule can spell. */
    static final Sign UNMATCHABLE = new Sign("/", "");

    /** Whether a piece of a rule is this text, or a glob for it that has a sensitive term. */
    boolean isSpeltBy(String piece) {
      return !equals(UNMATCHABLE)
          && Glob.of(PathReadings.fold(piece), Rule.ANY).matches(PathReadings.fold(text))
          && (!piece.contains(Rule.ANY)
              || Vocabulary.terms(piece).stream()
                  .anyMatch(word -> word.equals(term) || new Phrase.Term(word, 0).isSensitive()));
    }
  }

  static AccessChange of(String kind, Sign... signs) {
    return new AccessChange(kind, Vocabulary.says(kind), List.of(signs), Optional.empty());
  }
}
