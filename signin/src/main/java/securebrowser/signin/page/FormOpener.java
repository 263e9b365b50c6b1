package securebrowser.signin.page;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import securebrowser.settings.Site;
import securebrowser.signin.survey.Control;
import securebrowser.signin.survey.Openers;

/**
 * Clicks what {@link Openers} picks, each control once. The methods return whether they clicked.
 */
final class FormOpener {
  private static final int MAX_CLICKS = 12;

  private final Site site;
  private final Set<String> tried = new HashSet<>();

  FormOpener(Site site) {
    this.site = site;
  }

  boolean refuseConsent(SurveyedPage page) {
    return click(page, Openers::consentRefusal);
  }

  void dismiss(SurveyedPage page) {
    if (!click(page, Openers::dismissal)) {
      page.page().keyboard().press("Escape");
    }
  }

  boolean openFirst(SurveyedPage page) {
    return click(page, Openers::first);
  }

  boolean open(SurveyedPage page, boolean guess) {
    return click(page, openers -> openers.likeliest(guess));
  }

  private boolean click(SurveyedPage page, Function<Openers, Optional<Control>> choice) {
    Optional<Control> button = choice.apply(new Openers(page.survey(), site, tried));
    if (button.isEmpty() || tried.size() >= MAX_CLICKS || !tried.add(button.get().signature())) {
      return false;
    }
    Window.click(page.field(button.get()).element());
    return true;
  }
}
