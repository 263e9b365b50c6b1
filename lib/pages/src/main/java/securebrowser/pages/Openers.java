package securebrowser.pages;

import static java.util.Comparator.comparing;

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
    return untried()
        .filter(button -> button.facts().overlay() || !button.inTopFrame())
        .filter(button -> Keywords.REFUSE.in(button.words()))
        // A menu that sticks to the top may have a link to "Essentials".
        .filter(button -> !button.leadsAway() || SignInPhrases.COOKIES.in(button.words()))
        .max(
            comparing((Control button) -> !button.isLink())
                .thenComparing(button -> !button.says(Keywords.ACCEPT))
                .thenComparing(button -> button.says(Keywords.REFUSE)));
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
    if (site.loginOrigins().isEmpty() || !survey.isOn(site.origin()) || postsToLoginOrigin()) {
      return Optional.empty();
    }
    return openers()
        .filter(
            button ->
                button.isProviderButton() || (leadsToLoginOrigin(button) && offersSignIn(button)))
        .filter(
            button ->
                Urls.originOf(button.facts().link()).map(site.origins()::contains).orElse(true))
        .max(
            comparing((Control button) -> !button.mayBePosted())
                .thenComparing(this::leadsToLoginOrigin)
                .thenComparing(this::namesLoginOrigin)
                .thenComparing(button -> Keywords.SINGLE_SIGN_ON.in(button.words()))
                .thenComparing(button -> -button.index()));
  }

  /** A button such as "Sign in with Example ID". */
  public Optional<Control> provider() {
    return untried()
        .filter(Control::isProviderButton)
        .max(comparing(button -> Keywords.SINGLE_SIGN_ON.in(button.words())));
  }

  /** The likeliest opener; with {@code guess}, also one that says nothing of signing in. */
  public Optional<Control> likeliest(boolean guess) {
    return openers()
        .filter(button -> guess || offersAWayIn(button))
        .max(
            comparing(this::isTheSitesOffer)
                .thenComparing(this::leadsToLoginOrigin)
                .thenComparing(this::offersAWayIn)
                .thenComparing(button -> !SendButtons.isSide(button))
                .thenComparing(button -> button.says(Keywords.SIGN_IN))
                .thenComparing(button -> !button.isLink()));
  }

  /** It comes before a link that a user may have written. */
  private boolean isTheSitesOffer(Control button) {
    return !button.mayBePosted() && offersAWayIn(button) && !SendButtons.isSide(button);
  }

  private boolean offersAWayIn(Control button) {
    return Keywords.SIGN_IN.in(button.words())
        || SignInPhrases.USE_PASSWORD.in(button.facts().text())
        || button.says(Keywords.PROVIDER)
        || button.isProviderButton()
        || leadsToLoginOrigin(button);
  }

  private Stream<Control> openers() {
    List<Control> sending = new FormFinder(survey, site).sendButtons();
    return untried()
        .filter(
            button ->
                !button.says(Keywords.ACCEPT)
                    && button.topic() != Topic.ANOTHER_TASK
                    && (button.says(Keywords.SIGN_IN)
                        || Topic.ofNames(button.names()) != Topic.ANOTHER_TASK))
        .filter(button -> !sending.contains(button))
        .filter(button -> !button.submits() || survey.fields().noneMatch(button::sharesFormWith))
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

  private boolean namesLoginOrigin(Control button) {
    String words = button.words().toLowerCase(Locale.ROOT);
    return site.loginOrigins().stream()
        .flatMap(origin -> Stream.of(origin.host().split("\\.", -1)))
        .anyMatch(
            label -> label.length() > 3 && !Keywords.SIGN_IN.in(label) && words.contains(label));
  }

  /** Then that origin is registered for the page's own form, and is no identity provider. */
  private boolean postsToLoginOrigin() {
    return survey
        .fields()
        .filter(Control::isMasked)
        .flatMap(field -> Urls.originOf(field.facts().formNames().split(" ", 2)[0]).stream())
        .anyMatch(site.loginOrigins()::contains);
  }

  private boolean leadsToLoginOrigin(Control button) {
    return Urls.originOf(button.facts().link()).filter(site.loginOrigins()::contains).isPresent();
  }

  private Stream<Control> untried() {
    return survey.buttons().filter(button -> !tried.contains(button.signature()));
  }
}
