package securebrowser.signin.survey;

import securebrowser.settings.Site;

/**
 * What a page says about being signed in.
 *
 * @param wall it asks for a sign-in: a form, a refusal, or another origin
 * @param unfinished an error, a blank page, a challenge or an interstitial
 * @param success the site file's success selector is visible
 */
public record View(
    boolean wall,
    boolean unfinished,
    boolean offersSignIn,
    boolean offersSignOut,
    boolean success) {
  /** The comparison of a view with the signed-out one. */
  public enum Verdict {
    SIGNED_IN,
    /** The wall is gone, but nothing confirms it; this counts once it has lasted. */
    LIKELY,
    SIGNED_OUT,
    UNSURE
  }

  /**
   * {@code status} is the page's HTTP status; a {@code redirected} one is not where it was sent.
   */
  public static View of(Survey survey, int status, boolean redirected, Site site) {
    FormFinder forms = new FormFinder(survey, site.selectors());
    boolean signOut = survey.offersSignOut();
    // A site that is not done with a sign-in sends every page to the step that is missing.
    boolean diverted =
        redirected
            && (Words.CHALLENGE.in(survey.path()) || survey.shown().anyMatch(Control::isPassword));
    boolean form =
        forms.passwordForm().isPresent() || forms.userForm().filter(Form::certain).isPresent();
    boolean atHome = survey.isOn(site.origin());
    return new View(
        !survey.loading() && (!atHome || form || status == 401 || status == 403),
        survey.loading()
            || !atHome
            || status >= 400
            || survey.text().isEmpty()
            || survey.isInterstitial()
            || survey.showsCaptcha()
            || diverted
            || forms
                .codeForm()
                .filter(code -> code.certain() || !signOut || survey.isShort())
                .isPresent(),
        survey
                .shown()
                .anyMatch(
                    control ->
                        control.isClickable()
                            && Words.SIGN_IN.in(control.words())
                            && !Words.SIGN_OUT.in(control.words()))
            || forms.userForm().isPresent(),
        signOut,
        atHome && site.success().flatMap(survey::find).isPresent());
  }

  /** Whether a session that was proved once still holds, plainly enough to need no comparison. */
  public boolean isConvincing(Site site) {
    return !wall
        && (site.success().isPresent() ? success : !unfinished && offersSignOut && !offersSignIn);
  }

  public Verdict against(View signedOut, Site site) {
    if (site.success().isPresent()) {
      return success
          ? (signedOut.success ? Verdict.UNSURE : Verdict.SIGNED_IN)
          : wall ? Verdict.SIGNED_OUT : Verdict.UNSURE;
    }
    if (wall) {
      // An account page can ask for the current password.
      return offersSignOut && !signedOut.offersSignOut ? Verdict.UNSURE : Verdict.SIGNED_OUT;
    }
    if (unfinished || (signedOut.unfinished && !signedOut.wall)) {
      return Verdict.UNSURE;
    }
    if (offersSignOut && (signedOut.wall || !signedOut.offersSignOut)) {
      return Verdict.SIGNED_IN;
    }
    if (offersSignIn && !signedOut.wall) {
      return signedOut.offersSignIn ? Verdict.SIGNED_OUT : Verdict.UNSURE;
    }
    return signedOut.wall || signedOut.offersSignIn ? Verdict.LIKELY : Verdict.UNSURE;
  }
}
