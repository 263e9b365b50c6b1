package securebrowser.gate.mask;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import securebrowser.common.Origin;
import securebrowser.config.Urls;

/**
 * Text that came from the browser, and so may hold a secret. It can be tested and rearranged, but
 * only {@link Masker} gives it out as a string. It has no {@code toString}, so that the lint
 * refuses to join it to one.
 */
public final class PageText {
  public static final PageText EMPTY = new PageText("");

  private final String text;

  private PageText(String text) {
    this.text = text;
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static PageText of(String text) {
    return new PageText(text);
  }

  /** As {@link String#format}, where any part may be page text. */
  public static PageText format(String format, Object... parts) {
    return of(
        format.formatted(
            Stream.of(parts)
                .map(part -> part instanceof PageText page ? page.text : part)
                .toArray()));
  }

  public static PageText lines(List<PageText> lines) {
    return of(lines.stream().map(PageText::raw).collect(joining("\n")));
  }

  public boolean isEmpty() {
    return text.isEmpty();
  }

  public boolean contains(PageText part) {
    return text.contains(part.text);
  }

  public boolean test(Predicate<String> test) {
    return test.test(text);
  }

  /** For what only compares the lines later, and never shows one. */
  public void eachLine(Consumer<String> keep) {
    text.lines().forEach(keep);
  }

  /** Never to cut it: the mask could not tell a part of a secret. */
  public PageText map(UnaryOperator<String> change) {
    return of(change.apply(text));
  }

  /** Whether this is a URL on one of the origins. */
  public boolean isOn(Collection<Origin> origins) {
    return Urls.originOf(text).filter(origins::contains).isPresent();
  }

  /** What {@code describe} says of this URL's origin. A host name can hold a secret too. */
  public Optional<PageText> aboutOrigin(Function<Origin, Optional<String>> describe) {
    return Urls.originOf(text).flatMap(describe).map(PageText::of);
  }

  public Optional<PageText> origin() {
    return aboutOrigin(origin -> Optional.of(origin.toString()));
  }

  /** This URL's path, without its query and fragment. */
  public Optional<PageText> path() {
    return Urls.originOf(text)
        .map(any -> of(Urls.restOf(text).split("[?#]", 2)[0].replaceFirst("^$", "/")));
  }

  /** This URL's origin and path. */
  public Optional<PageText> address() {
    return origin().flatMap(origin -> path().map(path -> of(origin.text + path.text)));
  }

  /** As JSON it goes only back to the driver, or to a person who watches. */
  @JsonValue
  String raw() {
    return text;
  }
}
