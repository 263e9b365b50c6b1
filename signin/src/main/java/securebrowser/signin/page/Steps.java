package securebrowser.signin.page;

import static java.util.stream.Collectors.joining;

import com.microsoft.playwright.PlaywrightException;
import java.util.Locale;
import java.util.Optional;
import securebrowser.common.Failure;
import securebrowser.common.Origin;
import securebrowser.common.Secret;
import securebrowser.common.config.Site;

/**
 * Looks at the page, takes the step that it asks for, and looks again, until there is a session.
 */
public final class Steps {
  private static final long LATE_FORM_MILLIS = 4000;
  private static final long NO_FORM_MILLIS = 12_000;
  private static final long REFUSED_MILLIS = 2500;
  private static final long INTERSTITIAL_MILLIS = 20_000;
  private static final int MAX_MISSES = 4;

  private enum Stage {
    START,
    USER_NAME,
    PASSWORD,
    CODE
  }

  private final Site site;
  private final Window window;
  private final Harvest harvest;
  private final Filler filler;
  private final FormOpener doors;
  private final boolean mayBeRemembered;
  private Stage stage = Stage.START;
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
    this.doors = new FormOpener(site);
    this.mayBeRemembered = mayBeRemembered;
  }

  public Harvest.Session run() {
    window.visit(site.loginUrl());
    since = System.currentTimeMillis();
    while (true) {
      window.pause();
      if (window.quietMillis() < 100
          && waited() < (stage == Stage.START ? LATE_FORM_MILLIS : INTERSTITIAL_MILLIS)) {
        continue;
      }
      try {
        Survey survey = Survey.of(window.page());
        Optional<Harvest.Session> session =
            stage.compareTo(Stage.PASSWORD) < 0 ? beforePassword(survey) : afterPassword(survey);
        if (session.isPresent()) {
          return session.get();
        }
      } catch (PlaywrightException pageChanged) {
        missed();
      }
    }
  }

  /** While a person has the browser: fills in a password or a code that is asked for, once each. */
  public void assist() {
    FormFinder forms = new FormFinder(Survey.of(window.page()), site.selectors());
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
                      && !found.last().is("filled"))
          .ifPresent(filler::prepare);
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

  private Optional<Harvest.Session> beforePassword(Survey survey) {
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
    if (doors.refuseConsent(survey) || (stage == Stage.START && doors.openFirst(survey))) {
      acted();
    } else if (form.isPresent() && (form.get().certain() || stage != Stage.START)) {
      send(form.get(), survey);
    } else if (stage == Stage.USER_NAME && forms.codeForm().filter(Form::certain).isPresent()) {
      send(forms.codeForm().get(), survey);
    } else {
      Optional<Harvest.Session> remembered =
          mayBeRemembered && isHome(survey)
              ? harvest.from(window, Optional.empty())
              : Optional.empty();
      if (remembered.isEmpty()) {
        lookFurther(survey, form);
      }
      return remembered;
    }
    return Optional.empty();
  }

  private void lookFurther(Survey survey, Optional<Form> guess) {
    // In an account, an unknown button could be one that deletes.
    boolean mayBeSignedIn = mayBeRemembered && (survey.offersSignOut() || window.wasRedirected());
    long patience = guessing ? LATE_FORM_MILLIS / 4 : LATE_FORM_MILLIS;
    if (stage == Stage.START && waited() > 500 && doors.open(survey, false)) {
      acted();
    } else if (guess.isPresent() && waited() > patience / 2) {
      send(guess.get(), survey);
    } else if (stage == Stage.START
        && waited() > patience
        && !mayBeSignedIn
        && doors.open(survey, true)) {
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
              stage == Stage.START
                  ? "no sign-in form found " + where(survey) + "; set login_url, or selectors"
                  : "no password field appeared " + where(survey) + "; check the user name");
    }
  }

  private Optional<Harvest.Session> afterPassword(Survey survey) {
    FormFinder forms = new FormFinder(survey, site.selectors());
    boolean success = isHome(survey) && site.success().flatMap(survey::find).isPresent();
    Optional<Form> code = success ? Optional.empty() : forms.codeForm();
    boolean formAgain =
        !success
            && (forms.passwordForm().isPresent()
                || forms.userForm().filter(Form::certain).isPresent());
    if (stage == Stage.PASSWORD && !formAgain && code.filter(Form::certain).isPresent()) {
      send(code.get(), survey);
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
      Optional<Harvest.Session> session = harvest.from(window, filler.password());
      if (session.isPresent()) {
        return session;
      }
    }
    if (!success) {
      stopForHuman(survey, formAgain);
    }
    if (stage == Stage.PASSWORD
        && !formAgain
        && code.isPresent()
        && waited() > REFUSED_MILLIS / 2) {
      send(code.get(), survey);
    } else if (over) {
      throw failure(survey, asking || code.isPresent());
    }
    return Optional.empty();
  }

  private Failure failure(Survey survey, boolean asking) {
    Failure refused =
        new Failure(
            (stage == Stage.CODE ? "one-time code refused " : "credentials refused ")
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
    String shown =
        (survey.title()
                + " "
                + survey.text()
                + " "
                + survey
                    .shown()
                    .filter(control -> !control.isClickable())
                    .map(Control::words)
                    .collect(joining(" ")))
            .toLowerCase(Locale.ROOT);
    if (site.humanSignals().stream()
        .anyMatch(signal -> shown.contains(signal.toLowerCase(Locale.ROOT)))) {
      throw new NeedsHuman("the page shows one of human_signals " + where(survey));
    }
    // Without a form, a challenge may pass by itself.
    if (survey.showsCaptcha() && (atForm || waited() > LATE_FORM_MILLIS / 2)) {
      throw new NeedsHuman("a captcha " + where(survey));
    }
  }

  private void send(Form form, Survey survey) {
    if (filler.send(form)) {
      stage =
          filler.codeTyped()
              ? Stage.CODE
              : form.password().isPresent() ? Stage.PASSWORD : Stage.USER_NAME;
      userSentTo = survey.origin();
    } else {
      missed();
      doors.dismiss(survey);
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
    return survey.origin().equals(Optional.of(site.origin()));
  }

  private String where(Survey survey) {
    return "on "
        + survey.origin().orElse(site.origin())
        + (stage == Stage.START
            ? " at the first step"
            : " after the " + stage.name().toLowerCase(Locale.ROOT).replace('_', ' ') + " step");
  }
}
