package securebrowser.signin.teach;

import java.util.List;

/**
 * What a page showed at one moment, so that a selector can be checked against it once it is gone.
 *
 * @param texts those of the elements that hold nothing but text
 */
public record Scene(String url, List<Sight> sights, List<String> texts) {
  boolean shows(Sight sight) {
    return sights.stream().anyMatch(sight::isSameAs);
  }

  /** It knows the selectors that {@link Selectors#of} makes, and takes any other for a miss. */
  boolean matches(String selector) {
    return texts.stream().map(Selectors::text).anyMatch(selector::equals)
        || sights.stream().anyMatch(sight -> Selectors.of(sight).contains(selector));
  }
}
