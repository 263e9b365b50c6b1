package securebrowser.signin.page;

import com.microsoft.playwright.PlaywrightException;
import java.util.Locale;
import java.util.Optional;
import securebrowser.common.Failure;
import securebrowser.common.Messages.ProvedLogin;
import securebrowser.common.Origin;
import securebrowser.common.Secret;
import securebrowser.settings.Site;
import securebrowser.signin.survey.Form;
import securebrowser.signin.survey.FormFinder;
import securebrowser.signin.survey.Survey;

/** Looks at the page, takes the step that it asks for, and looks again, until there is a login. */
public final class Steps {
  private static final long LATE_FORM_MILLIS = 4000;
  private static final long NO_FORM_MILLIS = 12_000;
  private static final long REFUSED_MILLIS = 2500;
  private static final long INTERSTITIAL_MILLIS = 20_000;
  private static final int MAX_MISSES = 4;

  /** What was last sent to the site. */
  private enum Sent {
    NOTHING,
    USER_NAME,
    PASSWORD,
    CODE
  }

  private final Site site;
  private final Window window;
  private final Harvest harvest;
  private final Filler filler;
  private final FormOpener opener;
  private final boolean mayBeRemembered;
  private Sent sent = Sent.NOTHING;
  private Optional<Origin> userSentTo = Optional.empty();
  private long since = System.currentTimeMillis();
  private boolean guessing;
  private int misses;

  /** With {@code mayBeRemembered}, the identity provider may let us through with no form. */
  public Steps(
      Site site, Window window, Harvest harvest, Credentials credentials, boolean mayBeRemembered) {
    this.site = site;
    this.window = window;
    this.harvest = harvest;
    this.filler = new Filler(site, window, credentials);
    this.opener = new FormOpener(site);
    this.mayBeRemembered = mayBeRemembered;
  }

  public ProvedLogin run() {
    window.visit(site.loginUrl());
    since = System.currentTimeMillis();
    while (true) {
      window.pause();
      if (window.quietMillis() < 100
          && waited() < (sent == Sent.NOTHING ? LATE_FORM_MILLIS : INTERSTITIAL_MILLIS)) {
        continue;
      }
      try {
        SurveyedPage page = new SurveyedPage(window.page(), site);
        Optional<ProvedLogin> login =
            sent.compareTo(Sent.PASSWORD) < 0 ? beforePassword(page) : afterPassword(page);
        if (login.isPresent()) {
          return login.get();
        }
      } catch (PlaywrightException pageChanged) {
        missed();
      }
    }
  }

  /** While a person has the browser: fills in a password or a code that is asked for, once each. */
  public void assist() {
    SurveyedPage page = new SurveyedPage(window.page(), site);
    FormFinder forms = new FormFinder(page.survey(), site.selectors());
    Optional<Form> form =
        filler.password().isEmpty()
            ? forms.passwordForm()
            : forms
                .codeForm()
                .filter(
                    code ->
                        !filler.codeTyped()
                            && site.secrets().flatMap(Site.Secrets::totp).isPresent());
    try {
      form.filter(
              found ->
                  site.secrets().isPresent()
                      && misses <= MAX_MISSES
                      && found.certain()
                      && !found.last().facts().filled())
          .ifPresent(found -> filler.prepare(found, page));
    } catch (Failure notForUs) {
      misses++; // The person types it.
    }
  }

  public Optional<Secret> password() {
    return filler.password();
  }

  public boolean typedASecret() {
    return filler.password().isPresent() || filler.codeTyped();
  }

  private Optional<ProvedLogin> beforePassword(SurveyedPage page) {
    Survey survey = page.survey();
    FormFinder forms = new FormFinder(survey, site.selectors());
    Optional<Form> form =
        forms
            .passwordForm()
            .or(() -> forms.userForm().filter(user -> !survey.origin().equals(userSentTo)));
    if (survey.origin().filter(site.origins()::contains).isEmpty()) {
      // A redirect may only be passing through.
      if (form.isPresent() || waited() > LATE_FORM_MILLIS) {
        leaveStranger(survey);
      }
      return Optional.empty();
    }
    stopForHuman(survey, form.isPresent());
    if (opener.refuseConsent(page) || (sent == Sent.NOTHING && opener.openFirst(page))) {
      acted();
    } else if (form.isPresent() && (form.get().certain() || sent != Sent.NOTHING)) {
      send(form.get(), page);
    } else if (sent == Sent.USER_NAME && forms.codeForm().filter(Form::certain).isPresent()) {
      send(forms.codeForm().get(), page);
    } else {
      Optional<ProvedLogin> remembered =
          mayBeRemembered && isHome(survey)
              ? harvest.from(window, Optional.empty())
              : Optional.empty();
      if (remembered.isEmpty()) {
        lookFurther(page, form);
      }
      return remembered;
    }
    return Optional.empty();
  }

  private void lookFurther(SurveyedPage page, Optional<Form> guess) {
    Survey survey = page.survey();
    // In an account, an unknown button could be one that deletes.
    boolean mayBeSignedIn = mayBeRemembered && (survey.offersSignOut() || window.wasRedirected());
    long patience = guessing ? LATE_FORM_MILLIS / 4 : LATE_FORM_MILLIS;
    if (sent == Sent.NOTHING && waited() > 500 && opener.open(page, false)) {
      acted();
    } else if (guess.isPresent() && waited() > patience / 2) {
      send(guess.get(), page);
    } else if (sent == Sent.NOTHING
        && waited() > patience
        && !mayBeSignedIn
        && opener.open(page, true)) {
      guessing = true;
      acted();
    } else if (guessing
        && waited() > patience
        && !survey.url().equals(site.loginUrl())
        && misses++ < MAX_MISSES) {
      window.visit(site.loginUrl());
      acted();
    } else if (waited() > (survey.isInterstitial() ? INTERSTITIAL_MILLIS : NO_FORM_MILLIS)) {
      throw survey.isInterstitial()
          ? new NeedsHuman("an interstitial stays " + where(survey))
          : new Failure(
              sent == Sent.NOTHING
                  ? "no sign-in form found " + where(survey) + "; set login_url, or selectors"
                  : "no password field appeared " + where(survey) + "; check the user name");
    }
  }

  private Optional<ProvedLogin> afterPassword(SurveyedPage page) {
    Survey survey = page.survey();
    FormFinder forms = new FormFinder(survey, site.selectors());
    boolean success = isHome(survey) && site.success().flatMap(survey::find).isPresent();
    Optional<Form> code = success ? Optional.empty() : forms.codeForm();
    boolean formAgain =
        !success
            && (forms.passwordForm().isPresent()
                || forms.userForm().filter(Form::certain).isPresent());
    if (sent == Sent.PASSWORD && !formAgain && code.filter(Form::certain).isPresent()) {
      send(code.get(), page);
      return Optional.empty();
    }
    boolean asking = formAgain || code.filter(Form::certain).isPresent();
    boolean patient =
        asking
            ? survey.busy()
            : survey.loading()
                || survey.isInterstitial()
                || !isHome(survey)
                || survey.shown().findAny().isEmpty();
    boolean over =
        patient
            ? waited() > INTERSTITIAL_MILLIS
            : Math.min(waited(), window.quietMillis()) > REFUSED_MILLIS
                || waited() > INTERSTITIAL_MILLIS;
    if (over
        || success
        || (!asking
            && isHome(survey)
            && !survey.isInterstitial()
            && !(code.isPresent() && survey.isShort()))) {
      Optional<ProvedLogin> login = harvest.from(window, filler.password());
      if (login.isPresent()) {
        return login;
      }
    }
    if (!success) {
      stopForHuman(survey, formAgain);
    }
    if (sent == Sent.PASSWORD && !formAgain && code.isPresent() && waited() > REFUSED_MILLIS / 2) {
      send(code.get(), page);
    } else if (over) {
      throw failure(survey, asking || code.isPresent());
    }
    return Optional.empty();
  }

  private Failure failure(Survey survey, boolean asking) {
    Failure refused =
        new Failure(
            (sent == Sent.CODE ? "one-time code refused " : "credentials refused ")
                + where(survey)
                + "; check the stored values");
    if (window.status() >= 500) {
      return new Failure(
          "the site answered with error " + window.status() + " " + where(survey) + "; try later");
    }
    if (asking || window.status() >= 400) {
      return refused;
    }
    if (survey.origin().filter(site.origins()::contains).isEmpty()) {
      leaveStranger(survey);
    }
    Failure stays = new NeedsHuman("an interstitial or an approval step stays " + where(survey));
    if (survey.isInterstitial() || !isHome(survey)) {
      return stays;
    }
    return harvest.explain(window).orElse(survey.shown().findAny().isEmpty() ? stays : refused);
  }

  private void leaveStranger(Survey survey) {
    new Typist(site)
        .require(
            survey.origin().or(window::unreached).map(Origin::toString).orElse(""), "the page");
    throw new Failure(
        "cannot load " + window.unreached().orElse(site.origin()) + "; check that it is up");
  }

  private void stopForHuman(Survey survey, boolean atForm) {
    if (survey.saysAnyOf(site.humanSignals())) {
      throw new NeedsHuman("the page shows one of human_signals " + where(survey));
    }
    // Without a form, a challenge may pass by itself.
    if (survey.showsCaptcha() && (atForm || waited() > LATE_FORM_MILLIS / 2)) {
      throw new NeedsHuman("a captcha " + where(survey));
    }
  }

  private void send(Form form, SurveyedPage page) {
    if (filler.send(form, page)) {
      sent =
          filler.codeTyped()
              ? Sent.CODE
              : form.password().isPresent() ? Sent.PASSWORD : Sent.USER_NAME;
      userSentTo = page.survey().origin();
    } else {
      missed();
      opener.dismiss(page);
    }
    acted();
  }

  private void missed() {
    if (++misses > MAX_MISSES) {
      throw new NeedsHuman(
          "the form does not take input: something covers it, or it keeps changing");
    }
  }

  private void acted() {
    window.acted();
    since = System.currentTimeMillis();
  }

  private long waited() {
    return System.currentTimeMillis() - since;
  }

  private boolean isHome(Survey survey) {
    return survey.isOn(site.origin());
  }

  private String where(Survey survey) {
    return "on "
        + survey.origin().orElse(site.origin())
        + (sent == Sent.NOTHING
            ? " at the first step"
            : " after the " + sent.name().toLowerCase(Locale.ROOT).replace('_', ' ') + " step");
  }
}
