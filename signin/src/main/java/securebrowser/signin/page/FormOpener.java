package securebrowser.signin.page;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import securebrowser.common.Origin;
import securebrowser.common.config.Site;

/** Clears the way to a form: consent overlays, and the button or link that opens it. */
final class FormOpener {
  private static final int MAX_CLICKS = 12;

  private final Site site;
  private final Set<String> tried = new HashSet<>();

  FormOpener(Site site) {
    this.site = site;
  }

  /** Takes an overlay's most private choice. Returns whether it clicked. */
  boolean refuseConsent(Survey survey) {
    return click(
        FormFinder.best(
            untried(survey)
                .filter(
                    button ->
                        (button.is("overlay") || button.frame().parentFrame() != null)
                            && Words.REFUSE.in(button.words())),
            button ->
                (Words.ACCEPT.in(button.get("text")) ? 0 : 2)
                    + (button.get("link").isEmpty() ? 4 : 0)
                    + (Words.REFUSE.in(button.get("text")) ? 1 : 0)));
  }

  /**
   * For an overlay that keeps the keyboard from the form: its only button, or one that is no
   * "accept".
   */
  void dismiss(Survey survey) {
    List<Control> buttons =
        untried(survey)
            .filter(button -> button.is("overlay") && button.get("link").isEmpty())
            .toList();
    List<Control> others =
        buttons.stream().filter(button -> !Words.ACCEPT.in(button.words())).toList();
    if (!click(
        buttons.size() == 1
            ? Optional.of(buttons.get(0))
            : others.stream().filter(button -> others.size() < buttons.size()).findFirst())) {
      survey.page().keyboard().press("Escape");
    }
  }

  /**
   * What comes before any form on the page: the site file's opener, or the way to its identity
   * provider.
   */
  boolean openFirst(Survey survey) {
    String selector = site.selectors().get("open");
    if (selector != null) {
      return click(survey.find(selector));
    }
    return !site.loginOrigins().isEmpty()
        && survey.origin().equals(Optional.of(site.origin()))
        && click(
            openers(survey)
                .filter(
                    button ->
                        Words.SINGLE_SIGN_ON.in(button.words())
                            || (leadsToLoginOrigin(button)
                                && (Words.SIGN_IN.in(button.words())
                                    || button
                                        .get("text")
                                        .matches("(?is).* (with|mit|avec|con|com|met) .*"))))
                .max(Comparator.comparing(this::leadsToLoginOrigin)));
  }

  /** Clicks the likeliest opener; with {@code guess}, also one that says nothing of signing in. */
  boolean open(Survey survey, boolean guess) {
    return click(
        FormFinder.best(openers(survey).filter(button -> guess || score(button) > 1), this::score));
  }

  private int score(Control button) {
    return (Words.SIGN_IN.in(button.get("text")) ? 4 : 0)
        + (Words.SIGN_IN.in(button.words()) || Words.SINGLE_SIGN_ON.in(button.words()) ? 2 : 0)
        + (leadsToLoginOrigin(button) ? 3 : 0)
        + (button.get("link").isEmpty() ? 1 : 0);
  }

  private Stream<Control> openers(Survey survey) {
    return untried(survey)
        .filter(
            button ->
                !Words.ACCEPT.in(button.get("text"))
                    && (Words.SIGN_IN.in(button.get("text")) || !Words.SIGN_UP.in(button.words())))
        .filter(
            button ->
                !button.isSubmit()
                    || !button.inForm()
                    || survey
                        .shown()
                        .noneMatch(field -> !field.isClickable() && field.sharesFormWith(button)))
        .filter(
            button ->
                Origin.ofUrl(button.get("link"))
                    .map(
                        origin ->
                            site.origins().contains(origin) || Words.SIGN_IN.in(button.get("text")))
                    .orElse(button.get("link").matches("|javascript:.*")));
  }

  private boolean leadsToLoginOrigin(Control button) {
    return Origin.ofUrl(button.get("link")).filter(site.loginOrigins()::contains).isPresent();
  }

  private Stream<Control> untried(Survey survey) {
    return survey
        .shown()
        .filter(
            button ->
                button.isClickable()
                    && !button.is("disabled")
                    && !tried.contains(button.signature()));
  }

  private boolean click(Optional<Control> button) {
    if (button.isEmpty() || tried.size() >= MAX_CLICKS || !tried.add(button.get().signature())) {
      return false;
    }
    Window.click(button.get().element());
    return true;
  }
}
