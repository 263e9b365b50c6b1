package securebrowser.pages;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import securebrowser.config.Site;
import securebrowser.config.Urls;

/**
 * Picks what to click on the way to a form: in a consent overlay, or the button or link that opens
 * it.
 *
 * @param tried the signatures of the controls that have been clicked before
 */
public record Openers(Survey survey, Site site, Set<String> tried) {
  /** A consent overlay's most private choice. */
  public Optional<Control> consentRefusal() {
    return FormFinder.best(
        untried()
            .filter(
                button ->
                    (button.facts().overlay() || !button.inTopFrame())
                        && Keywords.REFUSE.in(button.words())),
        button ->
            (button.says(Keywords.ACCEPT) ? 0 : 2)
                + (!button.isLink() ? 4 : 0)
                + (button.says(Keywords.REFUSE) ? 1 : 0));
  }

  /**
   * For an overlay that keeps the keyboard from the form: its only button, or one that is no
   * "accept".
   */
  public Optional<Control> dismissal() {
    List<Control> buttons =
        untried().filter(button -> button.facts().overlay() && !button.isLink()).toList();
    List<Control> others =
        buttons.stream().filter(button -> !Keywords.ACCEPT.in(button.words())).toList();
    return buttons.size() == 1
        ? Optional.of(buttons.get(0))
        : others.stream().filter(button -> others.size() < buttons.size()).findFirst();
  }

  /**
   * What comes before any form on the page: the site file's opener, or the way to its identity
   * provider.
   */
  public Optional<Control> first() {
    String selector = site.selectors().get("open");
    if (selector != null) {
      return survey.find(selector).filter(control -> !tried.contains(control.signature()));
    }
    if (site.loginOrigins().isEmpty() || !survey.isOn(site.origin())) {
      return Optional.empty();
    }
    return openers()
        .filter(
            button ->
                isProviderButton(button) || (leadsToLoginOrigin(button) && offersSignIn(button)))
        .filter(
            button ->
                Urls.originOf(button.facts().link()).map(site.origins()::contains).orElse(true))
        .max(
            Comparator.comparing(this::leadsToLoginOrigin)
                .thenComparing(this::namesLoginOrigin)
                .thenComparing(button -> Keywords.SINGLE_SIGN_ON.in(button.words()))
                .thenComparing(button -> -button.index()));
  }

  /** A button such as "Sign in with Example ID". */
  public Optional<Control> provider() {
    return FormFinder.best(
        untried().filter(Openers::isProviderButton),
        button -> Keywords.SINGLE_SIGN_ON.in(button.words()) ? 1 : 0);
  }

  /** The likeliest opener; with {@code guess}, also one that says nothing of signing in. */
  public Optional<Control> likeliest(boolean guess) {
    return FormFinder.best(openers().filter(button -> guess || score(button) > 1), this::score);
  }

  private int score(Control button) {
    return (button.says(Keywords.SIGN_IN) ? 4 : 0)
        + (Keywords.SIGN_IN.in(button.words()) || isProviderButton(button) ? 2 : 0)
        + (leadsToLoginOrigin(button) ? 3 : 0)
        + (!button.isLink() ? 1 : 0);
  }

  private Stream<Control> openers() {
    return untried()
        .filter(
            button ->
                !button.says(Keywords.ACCEPT)
                    && (button.says(Keywords.SIGN_IN) || !Keywords.nameAnotherForm(button.words())))
        .filter(
            button ->
                !button.isSubmit()
                    || !button.inForm()
                    || survey
                        .shown()
                        .noneMatch(field -> !field.isClickable() && field.sharesFormWith(button)))
        .filter(
            button ->
                Urls.originOf(button.facts().link())
                    .map(origin -> site.origins().contains(origin) || button.says(Keywords.SIGN_IN))
                    .orElse(button.facts().link().matches("|javascript:.*")));
  }

  private static boolean offersSignIn(Control button) {
    return Keywords.SIGN_IN.in(button.words())
        || button.facts().text().matches("(?is).* (with|mit|avec|con|com|met) .*");
  }

  private static boolean isProviderButton(Control button) {
    String label = button.facts().text();
    // A link to this very page says nothing by its address.
    String words =
        button.facts().link().endsWith("#") ? label + " " + button.facts().names() : button.words();
    return (Keywords.SINGLE_SIGN_ON.in(words) && !SignInPhrases.PASSKEY.in(label))
        || (Keywords.PROVIDER.in(label) && !Keywords.NO_PROVIDER.in(label));
  }

  private boolean namesLoginOrigin(Control button) {
    String words = button.words().toLowerCase(Locale.ROOT);
    return site.loginOrigins().stream()
        .flatMap(origin -> Stream.of(origin.host().split("\\.", -1)))
        .anyMatch(
            label -> label.length() > 3 && !Keywords.SIGN_IN.in(label) && words.contains(label));
  }

  private boolean leadsToLoginOrigin(Control button) {
    return Urls.originOf(button.facts().link()).filter(site.loginOrigins()::contains).isPresent();
  }

  private Stream<Control> untried() {
    return survey.buttons().filter(button -> !tried.contains(button.signature()));
  }
}
