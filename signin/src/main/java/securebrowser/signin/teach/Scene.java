package securebrowser.signin.teach;

import java.util.List;
import java.util.stream.Stream;
import securebrowser.pages.ElementFacts;
import securebrowser.pages.Selectors;

/**
 * What a page showed at one moment, so that a selector can be checked against it once it is gone.
 *
 * @param texts those of the elements that hold nothing but text
 */
public record Scene(String url, List<ElementFacts> elements, List<String> texts) {
  private static final int MIN_KEYS = 5;

  boolean shows(ElementFacts element) {
    return elements.stream().anyMatch(element::isSameAs);
  }

  boolean hasSameFieldsAs(Scene other) {
    return fields().allMatch(other::shows) && other.fields().allMatch(this::shows);
  }

  private Stream<ElementFacts> fields() {
    return elements.stream().filter(ElementFacts::takesEntry);
  }

  /** A letter is a key only among several others. Alone it can be a word, or a close button. */
  boolean hasOnKeypad(ElementFacts key) {
    return key.isKey() && (Selectors.hasDigit(key.label()) || singleCharacters() >= MIN_KEYS);
  }

  private long singleCharacters() {
    return Stream.concat(texts.stream(), elements.stream().map(ElementFacts::label))
        .filter(text -> text.codePointCount(0, text.length()) == 1)
        .distinct()
        .count();
  }

  /** It knows the selectors that {@link Selectors#all} makes, and takes any other for a miss. */
  boolean matches(String selector) {
    return texts.stream().map(Selectors::text).anyMatch(selector::equals)
        || elements.stream().anyMatch(element -> Selectors.all(element).contains(selector));
  }
}
