package securebrowser.pages;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import securebrowser.config.Site;

/**
 * Decides whether a finished page is an account's. That takes a {@link Mark} which the signed-out
 * view of the same address lacks: a missing form is no evidence, and nor is the passing of time.
 */
public record Judge(Site site) {
  public Finding compare(Survey page, Survey signedOut) {
    Reading reading = read(page);
    Reading signedOutReading = read(signedOut);
    Comparison comparison = comparisonOf(page, signedOut, signedOutReading);
    Set<Mark> marks = marks(page, signedOut, reading, comparison);
    // A signed-out view that failed to load lacks every mark, so it proves nothing.
    if (!marks.isEmpty()) {
      return hasLoaded(signedOut, signedOutReading)
          ? new Finding(Finding.Verdict.SIGNED_IN, marks, Optional.empty())
          : Finding.UNSURE;
    }
    if (demandsSignIn(page, reading)) {
      // An account page can ask for the current password.
      return reading.is(Reading.Kind.FORM) && !comparison.signOutMarks().isEmpty()
          ? Finding.UNSURE
          : Finding.SIGNED_OUT;
    }
    if ((reading.is(Reading.Kind.PERSON, Reading.Kind.CODE, Reading.Kind.CHOICE)
            || (reading.is(Reading.Kind.PROMPT) && page.load().diverted()))
        && reading.kind() != signedOutReading.kind()) {
      return new Finding(Finding.Verdict.HALF_WAY, Set.of(), reading.need());
    }
    boolean alike = page.showsSuccess(site) || comparison.looksAlike();
    return Finding.of(
        alike && !reading.is(Reading.Kind.LOADING)
            ? Finding.Verdict.ALIKE
            : Finding.Verdict.UNSURE);
  }

  /**
   * What would give the signed-out view away, if a later proof were shown it. Empty if nothing
   * would: a user could then copy the marks into it, so every proof has to compare.
   */
  public Optional<List<String>> strangersControls(Survey page, Survey signedOut) {
    Reading reading = read(signedOut);
    List<String> controls = comparisonOf(page, signedOut, reading).strangersControls();
    boolean showsNoPosts =
        demandsSignIn(signedOut, reading)
            && (signedOut.hasFewLinks() || !signedOut.isOn(site.origin()));
    return Optional.of(controls)
        .filter(any -> !controls.isEmpty() || showsNoPosts || site.success().isPresent());
  }

  /** The strong marks of the last proof that the page shows. If none, it takes a comparison. */
  public Set<Mark> repeatedMarks(Survey page, ProofNote note) {
    if (page.looksUnready() || !note.rulesOutAStranger(page.buttons().map(Control::likeness))) {
      return Set.of();
    }
    SignInOffers offers = new SignInOffers(page, site);
    return plainMarks(page, read(page)).stream()
        .filter(mark -> note.knowsAnyOf(Set.of(mark)))
        .filter(mark -> mark.kind() != Mark.Kind.SIGN_OUT_IN_MENU || !offers.outweighAClosedMenu())
        .collect(toSet());
  }

  /** Whether a page is worth a proof. */
  public boolean mayBeAnAccount(Survey page) {
    return page.showsSuccess(site) || mayBeAnAccount(page, read(page));
  }

  /** An account's page may keep the sign-in form in its footer. */
  public Reading read(Survey page) {
    return Reading.of(formsOf(page));
  }

  FormFinder formsOf(Survey page) {
    return new FormFinder(page.hasOwnSignOut() ? page.withoutAsideForms() : page, site);
  }

  private Comparison comparisonOf(Survey page, Survey signedOut, Reading signedOutReading) {
    return new Comparison(site, page, signedOut, demandsSignIn(signedOut, signedOutReading));
  }

  private Set<Mark> marks(Survey page, Survey signedOut, Reading reading, Comparison comparison) {
    if (site.success().isPresent()) {
      return signedOut.showsSuccess(site) ? Set.of() : plainMarks(page, reading);
    }
    if (!mayBeAnAccount(page, reading)) {
      return Set.of();
    }
    Set<Mark> signOuts = comparison.signOutMarks();
    boolean atWork = page.asksForPatience() && new PageShape(formsOf(page)).mayBeAStep();
    return signOuts.isEmpty() && !atWork ? comparison.faintMarks() : signOuts;
  }

  private Set<Mark> plainMarks(Survey page, Reading reading) {
    if (site.success().isPresent()) {
      return page.showsSuccess(site) ? Set.of(new Mark(Mark.Kind.SUCCESS)) : Set.of();
    }
    return page.all().stream()
        .filter(control -> control.signsOut() && mayBeAnAccount(page, reading))
        .flatMap(
            control ->
                control.facts().shown()
                    ? Stream.of(Mark.Kind.SIGN_OUT, Mark.Kind.SIGN_OUT_IN_MENU)
                    : Stream.of(Mark.Kind.SIGN_OUT_IN_MENU))
        .map(Mark::new)
        .collect(toSet());
  }

  private boolean mayBeAnAccount(Survey page, Reading reading) {
    return page.isOn(site.origin())
        && (reading.is(Reading.Kind.ACCOUNT, Reading.Kind.OTHER)
            || (reading.is(Reading.Kind.PROMPT) && !page.load().diverted()));
  }

  private boolean demandsSignIn(Survey page, Reading reading) {
    return !page.isOn(site.origin())
        || List.of(401, 403).contains(page.load().status())
        || page.load().error().contains("REDIRECTS")
        || reading.is(Reading.Kind.FORM, Reading.Kind.NAME)
        || (reading.is(Reading.Kind.PERSON) && formsOf(page).passwordForm().isPresent())
        || (reading.is(Reading.Kind.CHOICE) && !page.offersSignOut());
  }

  private boolean hasLoaded(Survey signedOut, Reading reading) {
    int status = signedOut.load().status();
    boolean drawn =
        !reading.is(Reading.Kind.LOADING)
            || (!signedOut.signs().loading() && new SignInOffers(signedOut, site).hasOwn());
    return drawn
        && (!signedOut.isOn(site.origin())
            || (signedOut.load().error().isEmpty() && status < 500 && status != 429));
  }
}
