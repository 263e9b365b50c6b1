package securebrowser.signin.survey;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import securebrowser.common.Failure;
import securebrowser.common.Origin;
import securebrowser.common.Text;

/**
 * One look at a page and its frames.
 *
 * @param all hidden controls too
 * @param busy the page says that it is at work, or will load another
 * @param matches for each of the site file's selectors, its first visible match in any frame
 * @param malformed those of the site file's selectors that the browser could not read
 */
public record Survey(
    String url,
    List<Control> all,
    String text,
    String title,
    boolean loading,
    boolean busy,
    Map<String, Control> matches,
    Set<String> malformed) {
  private static final int SHORT_TEXT = 600;

  public Stream<Control> shown() {
    return all.stream().filter(control -> control.facts().shown());
  }

  public Optional<Origin> origin() {
    return Origin.ofUrl(url);
  }

  public boolean isOn(Origin origin) {
    return origin().equals(Optional.of(origin));
  }

  /** What one of the site file's selectors matched. */
  public Optional<Control> find(String selector) {
    if (malformed.contains(selector)) {
      throw new Failure(Text.quote(selector) + " in the site file is not a selector; correct it");
    }
    return Optional.ofNullable(matches.get(selector));
  }

  /** Whether the page or one of its fields says any of these, in any letter case. */
  public boolean saysAnyOf(List<String> phrases) {
    String fields =
        shown().filter(control -> !control.isClickable()).map(Control::words).collect(joining(" "));
    String said = (title + " " + text + " " + fields).toLowerCase(Locale.ROOT);
    return phrases.stream().anyMatch(phrase -> said.contains(phrase.toLowerCase(Locale.ROOT)));
  }

  /** An invisible captcha's badge asks nothing of anyone, and nor does a link to its terms. */
  public boolean showsCaptcha() {
    return shown()
        .filter(control -> !control.isClickable() || control.facts().tag().equals("div"))
        .anyMatch(
            control ->
                Words.CAPTCHA.in(control.words() + " " + control.facts().link())
                    && !control.facts().link().contains("size=invisible"));
  }

  public boolean isShort() {
    return text.length() < SHORT_TEXT;
  }

  String path() {
    return url.replaceAll("^https?://[^/]*|[?#].*", "");
  }

  /** A sign-out link often sits in a closed menu, so hidden ones count. */
  public boolean offersSignOut() {
    return all.stream()
        .anyMatch(
            control ->
                control.isClickable()
                    && Words.SIGN_OUT.in(control.words() + " " + control.facts().formNames()));
  }

  /** A short page that asks for patience or for an approval elsewhere. */
  public boolean isInterstitial() {
    if (shown().count() > 4) {
      String prose =
          shown()
              .map(control -> control.facts().text())
              .reduce(text, (rest, label) -> rest.replace(label, ""));
      return isShort() && Words.SECOND_STEP.in(prose);
    }
    return isShort()
        && (busy
            || text.matches("(?s).*(…|\\.\\.\\.)\\s*")
            || Words.CHALLENGE.in(title + " " + text + " " + path())
            || Words.SECOND_STEP.in(text));
  }
}
