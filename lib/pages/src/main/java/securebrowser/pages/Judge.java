package securebrowser.pages;

import static java.util.stream.Collectors.toSet;

import java.util.Collections;
import java.util.HashSet;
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
    Set<Mark> marks = plainMarks(page, reading);
    boolean marked = !marks.isEmpty();
    marks.removeAll(signOutMarks(signedOut));
    if (signedOut.showsSuccess(site)) {
      marks.clear();
    }
    if (marks.isEmpty() && site.success().isEmpty() && mayBeAnAccount(page, reading)) {
      marks = weakMarks(page, signedOut, demandsSignIn(signedOut, signedOutReading));
    }
    // A signed-out view that failed to load lacks every mark, so it proves nothing.
    if (!marks.isEmpty()) {
      return hasLoaded(signedOut) && !signedOutReading.is(Reading.Kind.LOADING)
          ? new Finding(Finding.Verdict.SIGNED_IN, marks, Optional.empty())
          : Finding.UNSURE;
    }
    if (demandsSignIn(page, reading)) {
      // An account page can ask for the current password.
      return page.offersSignOut() && !signedOut.offersSignOut() && reading.is(Reading.Kind.FORM)
          ? Finding.UNSURE
          : Finding.SIGNED_OUT;
    }
    if ((reading.is(Reading.Kind.PERSON, Reading.Kind.CODE, Reading.Kind.CHOICE)
            || (reading.is(Reading.Kind.PROMPT) && page.load().diverted()))
        && reading.kind() != signedOutReading.kind()) {
      return new Finding(Finding.Verdict.HALF_WAY, Set.of(), reading.need());
    }
    boolean alike =
        marked
            || page.text().equals(signedOut.text())
            || !Collections.disjoint(openers(page), openers(signedOut));
    return Finding.of(
        alike && !reading.is(Reading.Kind.LOADING)
            ? Finding.Verdict.ALIKE
            : Finding.Verdict.UNSURE);
  }

  /** The strong marks. Once the signed-out view is known to lack them, no comparison is needed. */
  public Set<Mark> plainMarks(Survey page) {
    return plainMarks(page, read(page));
  }

  /** Whether a page is worth a proof. */
  public boolean mayBeAnAccount(Survey page) {
    return page.showsSuccess(site) || mayBeAnAccount(page, read(page));
  }

  /** Whether the page asks a stranger to sign in, and bears no mark of an account. */
  public boolean isSignIn(Survey page) {
    // An account page can ask for the current password, and a form can have a hidden menu.
    boolean expected = page.load().diverted() || page.url().equals(site.loginUrl());
    if (page.showsSuccess(site)
        || (expected ? page.shown().anyMatch(Control::signsOut) : page.offersSignOut())) {
      return false;
    }
    Reading reading = read(page);
    return reading.is(Reading.Kind.FORM, Reading.Kind.NAME)
        || asksAPersonForThePassword(page, reading)
        || (!page.offersSignOut() && offersOnlySignIn(page));
  }

  /** Whether a request to this URL asks to be signed out. */
  public static boolean signsOut(String url) {
    return Keywords.SIGN_OUT.in(
        url.replaceFirst("^https?://[^/]*", "").replaceAll("[?&][^=&]*=(/|%2F|https?)[^&]*", ""));
  }

  public Reading read(Survey page) {
    return Reading.of(new FormFinder(page, site));
  }

  private Set<Mark> plainMarks(Survey page, Reading reading) {
    Set<Mark> marks = new HashSet<>();
    if (page.showsSuccess(site)) {
      marks.add(new Mark(Mark.Kind.SUCCESS));
    } else if (site.success().isEmpty() && mayBeAnAccount(page, reading)) {
      marks.addAll(signOutMarks(page));
      // A public page can have a hidden sign-out link, but then it also offers to sign in.
      marks.removeIf(mark -> mark.kind() == Mark.Kind.SIGN_OUT_IN_MENU && !openers(page).isEmpty());
    }
    return marks;
  }

  private static Set<Mark> signOutMarks(Survey page) {
    Set<Mark> marks = new HashSet<>();
    if (page.offersSignOut()) {
      marks.add(new Mark(Mark.Kind.SIGN_OUT_IN_MENU));
    }
    if (page.shown().anyMatch(Control::signsOut)) {
      marks.add(new Mark(Mark.Kind.SIGN_OUT));
    }
    return marks;
  }

  /**
   * For an account with no sign-out control, where the signed-out view is refused or offers to sign
   * in.
   */
  private static Set<Mark> weakMarks(Survey page, Survey signedOut, boolean refused) {
    Set<Mark> marks = new HashSet<>();
    if (!openers(page).isEmpty()
        || (!refused && openers(signedOut).isEmpty())
        || page.asksForPatience()
        || isOneTask(page)) {
      return marks;
    }
    Set<String> known = signedOut.lines().collect(toSet());
    List<String> news = page.lines().filter(line -> !known.contains(line)).toList();
    Set<String> theirs = signedOut.shown().map(Control::signature).collect(toSet());
    Stream.concat(page.links(), page.buttons().filter(Judge::isAnAction))
        .map(Control::signature)
        .filter(control -> !theirs.contains(control))
        .forEach(control -> marks.add(new Mark(Mark.Kind.CONTROL, control)));
    if (news.stream().anyMatch(SignInPhrases.ACCOUNT::in)) {
      marks.add(new Mark(Mark.Kind.GREETING));
    }
    if (List.of(401, 403).contains(signedOut.load().status()) && !page.load().diverted()) {
      marks.add(new Mark(Mark.Kind.ADMITTED));
    }
    boolean samePage =
        page.url().equals(signedOut.url()) && page.heading().equals(signedOut.heading());
    if (!refused && samePage && !news.isEmpty()) {
      marks.add(new Mark(Mark.Kind.IN_PLACE_OF_SIGN_IN));
    }
    return marks;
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
        || asksAPersonForThePassword(page, reading)
        || (reading.is(Reading.Kind.CHOICE) && !page.offersSignOut());
  }

  private boolean asksAPersonForThePassword(Survey page, Reading reading) {
    return reading.is(Reading.Kind.PERSON) && new FormFinder(page, site).passwordForm().isPresent();
  }

  private static boolean offersOnlySignIn(Survey page) {
    return page.isShort()
        && page.hasFewLinks()
        && (page.load().diverted() || page.load().status() == 401)
        && !openers(page).isEmpty();
  }

  private boolean hasLoaded(Survey signedOut) {
    int status = signedOut.load().status();
    return !signedOut.isOn(site.origin())
        || (signedOut.load().error().isEmpty() && status < 500 && status != 429);
  }

  /** A form with nowhere else to go may be a step in a language that we do not know. */
  private static boolean isOneTask(Survey page) {
    return page.links().count() <= 1
        && page.buttons()
            .anyMatch(button -> button.isSubmit() && button.inForm() && !button.facts().aside())
        && (page.load().diverted() || page.fields().noneMatch(Control::isText));
  }

  private static boolean isAnAction(Control button) {
    String label = button.facts().text();
    return !button.isLink()
        && !(button.isSubmit() && button.inForm())
        && !SignInPhrases.ANY_PAGE.in(label)
        && !Keywords.ACCEPT.in(label)
        && !Keywords.REFUSE.in(label);
  }

  private static Set<String> openers(Survey page) {
    return page.buttons()
        .filter(
            button ->
                button.says(Keywords.SIGN_IN)
                    || Keywords.SIGN_IN.in(Survey.pathOf(button.facts().link()))
                    || button.says(Keywords.PROVIDER))
        .filter(button -> !button.signsOut() && !button.says(Keywords.RECORDS))
        .map(Control::signature)
        .collect(toSet());
  }
}
