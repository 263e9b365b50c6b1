package securebrowser.gate.mask;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import securebrowser.common.Origin;
import securebrowser.config.Urls;

/**
 * Text that came from the browser, and so may hold a secret. {@link Masker} turns it into a string
 * that can be shown. The checks that need it whole call {@link #unmasked}, and {@code PageTextTest}
 * lists them. It has no {@code toString}, so that the lint refuses to join it to a string.
 *
 * <p>No method may return an arbitrary part of the text: the mask could not recognise a secret that
 * has been cut.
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

  public boolean contains(String part) {
    return text.contains(part);
  }

  public boolean startsWith(String prefix) {
    return text.startsWith(prefix);
  }

  public boolean is(String other) {
    return text.equals(other);
  }

  /** Whether the pattern matches anywhere in the text. */
  public boolean has(Pattern pattern) {
    return pattern.matcher(text).find();
  }

  public int length() {
    return text.length();
  }

  public PageText strip() {
    return of(text.strip());
  }

  public PageText withUnixLineEnds() {
    return of(text.replace("\r\n", "\n"));
  }

  /** Whether two URLs differ at most in their fragments. */
  public boolean isSamePage(PageText other) {
    return text.split("#", 2)[0].equals(other.text.split("#", 2)[0]);
  }

  /** Whether this is a URL on one of the origins. */
  public boolean isOn(Collection<Origin> origins) {
    return Urls.originOf(text).filter(origins::contains).isPresent();
  }

  public Optional<PageText> origin() {
    return Urls.originOf(text).map(origin -> of(origin.toString()));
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

  /**
   * The text with its secrets. The caller may return a verdict on it, but must wrap anything that
   * it derives from it, even a host name, in a {@code PageText} again.
   */
  public String unmasked() {
    return text;
  }

  /** As JSON it goes only back to the driver, or to a person who watches. */
  @JsonValue
  String raw() {
    return text;
  }
}
