package securebrowser.pages;

import static java.util.stream.Collectors.toSet;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import securebrowser.config.Site;

/**
 * What a page has and its signed-out view lacks. What users wrote on a public page is in both, so
 * it counts for neither.
 */
final class Comparison {
  private final Survey page;
  private final Survey signedOut;
  private final boolean refused;
  private final SignInOffers offers;
  private final SignInOffers theirOffers;

  /** {@code refused} says that the signed-out view demands a sign-in. */
  Comparison(Site site, Survey page, Survey signedOut, boolean refused) {
    this.page = page;
    this.signedOut = signedOut;
    this.refused = refused;
    offers = new SignInOffers(page, site);
    theirOffers = new SignInOffers(signedOut, site);
  }

  /** They are counted, because a sign-in page or a comment can have a sign-out link too. */
  Set<Mark> signOutMarks() {
    Set<Mark> marks = new LinkedHashSet<>();
    if (hasMoreSignOuts(control -> control.facts().shown())) {
      marks.add(new Mark(Mark.Kind.SIGN_OUT));
    }
    if (hasMoreSignOuts(any -> true) && !isStillPublic() && !offers.outweighAClosedMenu()) {
      marks.add(new Mark(Mark.Kind.SIGN_OUT_IN_MENU));
    }
    return marks;
  }

  /** For a page whose signed-out view is refused, or offers to sign in. The most lasting first. */
  Set<Mark> faintMarks() {
    Set<Mark> marks = new LinkedHashSet<>();
    if (offersToSignIn() || (!refused && theirOffers.all().isEmpty()) || isOneTask()) {
      return marks;
    }
    Set<String> known = signedOut.lines().collect(toSet());
    List<String> news = page.lines().filter(line -> !known.contains(line)).toList();
    if (news.stream().anyMatch(SignInPhrases.ACCOUNT::in)) {
      marks.add(new Mark(Mark.Kind.GREETING));
    }
    if (List.of(401, 403).contains(signedOut.load().status()) && !page.load().diverted()) {
      marks.add(new Mark(Mark.Kind.ADMITTED));
    }
    if (refused && page.offersSignOut()) {
      marks.add(new Mark(Mark.Kind.IN_PLACE_OF_FORM));
    }
    boolean samePage =
        page.url().equals(signedOut.url()) && page.heading().equals(signedOut.heading());
    if (!refused && samePage && !news.isEmpty()) {
      marks.add(new Mark(Mark.Kind.IN_PLACE_OF_SIGN_IN));
    }
    Set<String> theirs = signedOut.shown().map(Control::signature).collect(toSet());
    ownFirst(Stream.concat(page.links(), page.buttons().filter(Comparison::isAnAction)))
        .map(Control::signature)
        .filter(control -> !theirs.contains(control))
        .forEach(control -> marks.add(new Mark(Mark.Kind.CONTROL, control)));
    return marks;
  }

  /** The links and buttons that only a stranger is shown. The most lasting first. */
  List<String> strangersControls() {
    Set<String> ours = page.buttons().map(Control::likeness).collect(toSet());
    return Stream.concat(theirOffers.own(), ownFirst(signedOut.buttons()))
        .map(Control::likeness)
        .filter(control -> !ours.contains(control))
        .distinct()
        .toList();
  }

  boolean looksAlike() {
    return page.text().equals(signedOut.text())
        || (page.offersSignOut() && signedOut.offersSignOut())
        || !Collections.disjoint(offers.all(), theirOffers.all());
  }

  /** Users' links are counted apart. On a page that is still public, a new one is only a post. */
  private boolean hasMoreSignOuts(Predicate<Control> which) {
    Predicate<Control> signOut = which.and(Control::signsOut);
    return hasMore(signOut.and(Predicate.not(Control::mayBePosted)))
        || (hasMore(signOut.and(Control::mayBePosted)) && !isStillPublic());
  }

  private boolean hasMore(Predicate<Control> which) {
    return page.all().stream().filter(which).count()
        > signedOut.all().stream().filter(which).count();
  }

  private boolean isStillPublic() {
    return !refused && offers.keepsAllOf(theirOffers);
  }

  /** A footer is often the same for everyone. */
  private boolean offersToSignIn() {
    Set<String> theirs = theirOffers.all();
    return offers.keepsAllOf(theirOffers)
        || offers
            .own()
            .anyMatch(offer -> !offer.facts().aside() || !theirs.contains(offer.likeness()));
  }

  /** A form with nowhere else to go may be a step in a language that we do not know. */
  private boolean isOneTask() {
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

  private static Stream<Control> ownFirst(Stream<Control> controls) {
    return controls.sorted(Comparator.comparing(Control::mayBePosted));
  }
}
