package securebrowser.signin.plan;

import java.util.Optional;
import securebrowser.config.Site;
import securebrowser.pages.Choices;
import securebrowser.pages.Finding;
import securebrowser.pages.FormFeedback;
import securebrowser.pages.FormFinder;
import securebrowser.pages.Judge;
import securebrowser.pages.Need;
import securebrowser.pages.Pace;
import securebrowser.pages.Reading;
import securebrowser.pages.Reading.Kind;
import securebrowser.pages.Survey;

/** Everything that a decision may rest on. */
public record Situation(
    Capabilities capabilities,
    MoveHistory progress,
    Survey page,
    Pace pace,
    FormFinder forms,
    Reading reading) {
  public static Situation of(
      Capabilities capabilities, MoveHistory progress, Survey page, Pace pace) {
    FormFinder forms = new FormFinder(page, capabilities.site(), progress.passwordField());
    return new Situation(capabilities, progress, page, pace, forms, Reading.of(forms));
  }

  /** Whether to try the window's state once more before giving up. */
  public boolean isWorthALastProof() {
    // A proof would send a refused HTTP login a second time.
    if (!mayBeSignedIn() || (site().httpAuth() && page.load().status() == 401)) {
      return false;
    }
    boolean unfinished =
        reading.need().filter(need -> need != Need.APPROVAL && need != Need.UNKNOWN).isPresent()
            || (reading.is(Kind.CODE)
                && reading.form().orElseThrow().certain()
                && !page.offersSignOut());
    // The form in an account's footer is no refusal, whatever the page says beside it.
    return page.showsSuccess(site())
        || new Judge(site()).read(page).is(Kind.ACCOUNT)
        || !(unfinished
            || reply().filter(it -> it.kind() == FormFeedback.Kind.REFUSED_IN_WORDS).isPresent());
  }

  /** Whether this page suggests that the sign-in failed. Then only a strong mark proves a login. */
  public boolean castsDoubt() {
    return sentOnlyTheName()
        || reading.is(Kind.PERSON, Kind.CODE, Kind.CHOICE)
        || (reading.is(Kind.ERROR) && page.load().status() != 404)
        || reply().filter(it -> it.kind() != FormFeedback.Kind.SILENT).isPresent();
  }

  /**
   * Whether the site has taken the password and gone on. A code that it has not yet taken undoes
   * that, or a caller could try codes without end.
   */
  public boolean passwordWasAccepted(Optional<Finding> proof) {
    boolean beyondCodes =
        reading.is(Kind.PROMPT)
            || reading
                .need()
                .or(() -> proof.flatMap(Finding::need))
                .filter(Need::followsTheRightPassword)
                .isPresent();
    boolean secondFactor =
        reading.is(Kind.CODE)
            || page.signs().passkey().equals("get")
            || ((reading.is(Kind.CHOICE) || reading.need().equals(Optional.of(Need.APPROVAL)))
                && new Choices(page).wantsASecondFactor());
    return progress.sentPassword().isPresent()
        && page.isOnOneOf(site().origins())
        && (beyondCodes
            || (secondFactor
                && progress.sentCode().isEmpty()
                && !reading.is(Kind.FORM, Kind.NAME, Kind.ERROR)));
  }

  /** How the site took what was last sent, if this page asks for the same again. */
  Optional<FormFeedback> reply() {
    return progress
        .lastSent()
        .filter(made -> made.form().isPresent() && made.page().origin().equals(page.origin()))
        .filter(
            made ->
                reading.is(Kind.FORM, Kind.NAME)
                    || (reading.is(Kind.CODE) && !made.form().orElseThrow().code().isEmpty()))
        .map(made -> FormFeedback.of(made.page(), page));
  }

  boolean sentOnlyTheName() {
    return progress.sentName()
        && progress.moves().stream()
            .filter(made -> made.sends() || made.move() instanceof Move.Take)
            .map(MoveHistory.Made::form)
            .allMatch(
                form ->
                    form.filter(it -> it.password().isEmpty() && it.code().isEmpty()).isPresent());
  }

  boolean mayBeSignedIn() {
    return progress.sentAnything()
        || capabilities.remembered()
        || site().httpAuth()
        || progress.all(Move.Take.class).findAny().isPresent();
  }

  /** Whether we have waited long enough for the page to change. */
  boolean isOver() {
    boolean mayChange =
        page.looksUnready()
            || (reading.need().filter(Need::mayPass).isPresent()
                && forms().passwordForm().isEmpty());
    return pace.isAtLeast(mayChange ? Pace.STALE : Pace.SETTLED);
  }

  Site site() {
    return capabilities.site();
  }
}
