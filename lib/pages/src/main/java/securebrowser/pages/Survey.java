package securebrowser.pages;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import securebrowser.common.Failure;
import securebrowser.common.Origin;
import securebrowser.common.Text;
import securebrowser.config.Site;
import securebrowser.config.Urls;

/**
 * One look at a page and its frames.
 *
 * @param url for a page that did not load, the address that was tried
 * @param all hidden controls too
 * @param matches for each of the site file's selectors, its first visible match in any frame
 * @param malformed those of the site file's selectors that the browser could not read
 */
public record Survey(
    String url,
    List<Control> all,
    String text,
    PageFacts signs,
    Load load,
    Map<String, Control> matches,
    Set<String> malformed) {
  private static final int SHORT_TEXT = 600;
  private static final int FEW_LINKS = 4;
  private static final Pattern ALL_BUT_THE_PATH = Pattern.compile("^https?://[^/]*|[?#].*");
  private static final Pattern ORIGIN_AND_RETURN =
      Pattern.compile("^https?://[^/]*|(?i:next|return|redirect)\\w*=[^&]*");

  public Stream<Control> shown() {
    return all.stream().filter(control -> control.facts().shown());
  }

  public Optional<Origin> origin() {
    return Urls.originOf(url);
  }

  public boolean isOn(Origin origin) {
    return origin().equals(Optional.of(origin));
  }

  public boolean isOnOneOf(Set<Origin> origins) {
    return origin().filter(origins::contains).isPresent();
  }

  /** What one of the site file's selectors matched. */
  public Optional<Control> find(String selector) {
    if (malformed.contains(selector)) {
      throw new Failure(Text.quote(selector) + " in the site file is not a selector; correct it");
    }
    return Optional.ofNullable(matches.get(selector));
  }

  public boolean showsSuccess(Site site) {
    return site.success().flatMap(this::find).isPresent() && isOn(site.origin());
  }

  /** Whether the page or one of its fields says any of these, in any letter case. */
  boolean saysAnyOf(List<String> phrases) {
    String fields = fields().map(Control::words).collect(joining(" "));
    String said = (signs.title() + " " + text + " " + fields).toLowerCase(Locale.ROOT);
    return phrases.stream().anyMatch(phrase -> said.contains(phrase.toLowerCase(Locale.ROOT)));
  }

  boolean showsCaptcha() {
    return captchas().findAny().isPresent();
  }

  Stream<Control> captchas() {
    return shown().filter(Control::isCaptcha);
  }

  /** This page without the forms in its footer and its search boxes. */
  Survey withoutAsideForms() {
    List<Control> rest =
        all.stream()
            .filter(
                control ->
                    !control.facts().aside()
                        || control.signsOut()
                        || !(control.isField() || control.inForm()))
            .toList();
    return new Survey(url, rest, text, signs, load, matches, malformed);
  }

  boolean isShort() {
    return text.length() < SHORT_TEXT;
  }

  /** Whether the page is about one thing, as a step is, and leads hardly anywhere else. */
  public boolean hasFewLinks() {
    return links().map(link -> link.facts().link()).distinct().limit(FEW_LINKS + 1L).count()
        <= FEW_LINKS;
  }

  /** The links that lead further into this site. */
  Stream<Control> links() {
    return buttons()
        .filter(link -> Urls.originOf(link.facts().link()).filter(this::isOn).isPresent())
        .filter(
            link ->
                !link.facts().aside()
                    && !link.signsOut()
                    && !SignInPhrases.ANY_PAGE.in(link.facts().text()))
        .filter(
            link ->
                !List.of("/", path()).contains(pathOf(link.facts().link()))
                    || link.facts().link().matches(".*(#!?/|\\?).+"));
  }

  /** What can be clicked, links included. */
  Stream<Control> buttons() {
    return shown().filter(control -> control.isClickable() && !control.facts().disabled());
  }

  Stream<Control> fields() {
    return shown().filter(Control::isField);
  }

  /** Whether there is anything to fill in, drag or press, apart from links and a sign-out. */
  public boolean asksSomething() {
    return signs.slider()
        || fields().anyMatch(field -> !field.facts().aside())
        || buttons().anyMatch(Control::isAction);
  }

  /** The text without what its links and buttons say. */
  String prose() {
    return buttons()
        .limit(100)
        .map(button -> button.facts().text().strip())
        .filter(label -> label.length() > 2 && label.length() < 100)
        .sorted(Comparator.comparingInt(String::length).reversed())
        .reduce(
            text,
            (rest, label) -> {
              int at = rest.lastIndexOf(label);
              return at < 0 ? rest : rest.substring(0, at) + rest.substring(at + label.length());
            });
  }

  Stream<String> lines() {
    return text.lines().map(String::strip).filter(line -> !line.isEmpty());
  }

  /** What the page calls itself. */
  public String heading() {
    return signs.headings().stream().findFirst().orElse(signs.title());
  }

  /** The few words that best tell a person what the page is. */
  public String gist() {
    return Stream.of(signs.alerts().stream(), signs.headings().stream(), lines())
        .flatMap(texts -> texts)
        .findFirst()
        .orElse(signs.title());
  }

  String path() {
    return pathOf(url);
  }

  /** An address without its origin, and without the page to go to afterwards. */
  static String topicalPartOf(String address) {
    return ORIGIN_AND_RETURN.matcher(address).replaceAll("");
  }

  static String pathOf(String address) {
    return ALL_BUT_THE_PATH.matcher(address).replaceAll("");
  }

  /** The last part of an address's path, without a file's extension. */
  static String lastSegmentOf(String address) {
    List<String> segments = List.of(pathOf(address).split("/", 0));
    return segments.isEmpty() ? "" : segments.get(segments.size() - 1).replaceFirst("[.;].*", "");
  }

  /** A sign-out link often sits in a closed menu, so hidden ones count. */
  public boolean offersSignOut() {
    return all.stream().anyMatch(Control::signsOut);
  }

  /** The same, apart from links that a user may have written. */
  boolean hasOwnSignOut() {
    return all.stream().anyMatch(control -> !control.mayBePosted() && control.signsOut());
  }

  /** Whether the page is blank, or says little but that it is not ready. */
  public boolean looksUnready() {
    return signs.loading()
        || (text.isEmpty()
            && shown().findAny().isEmpty()
            && load.status() < 400
            && load.error().isEmpty())
        || (isShort() && hasFewLinks() && (signs.busy() || asksForPatience()));
  }

  boolean asksForPatience() {
    List<String> lines =
        prose().lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
    // In a longer text, an ellipsis marks what was cut.
    boolean few = lines.size() <= (offersSignOut() ? 1 : 3);
    return lines.stream()
        .filter(line -> line.length() < 60)
        .anyMatch(
            line -> SignInPhrases.PATIENCE.in(line) || (few && line.matches(".*(…|\\.\\.\\.)")));
  }
}
