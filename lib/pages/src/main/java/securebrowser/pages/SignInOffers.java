package securebrowser.pages;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import securebrowser.config.Site;
import securebrowser.config.Urls;

/** The links and buttons by which a page offers to sign in. */
record SignInOffers(Survey page, Site site) {
  /** All that speak of it, a user's included. They mean something only in a comparison. */
  Set<String> all() {
    return controls().map(Control::likeness).collect(toSet());
  }

  /** Those that are the site's own, going by where they stand and where they lead. */
  Stream<Control> own() {
    return controls().filter(this::isOwn);
  }

  boolean hasOwn() {
    return own().findAny().isPresent();
  }

  /**
   * A stranger's page can have a hidden sign-out link. It then offers to sign in as no user can: by
   * a button, in an overlay, or by its only link.
   */
  boolean outweighAClosedMenu() {
    List<Control> offers = ownOutsideTheFooter().toList();
    return offers.stream().anyMatch(offer -> !offer.isLink() || offer.facts().overlay())
        || (!offers.isEmpty() && page.links().allMatch(offers::contains));
  }

  /**
   * Whether the other view has offers, and none of them has gone from this one. The site's own
   * decide if there are any, since a user can edit a post between the two loads.
   */
  boolean keepsAllOf(SignInOffers other) {
    Set<String> own = other.ownOutsideTheFooter().map(Control::likeness).collect(toSet());
    Set<String> theirs = own.isEmpty() ? other.all() : own;
    return !theirs.isEmpty() && all().containsAll(theirs);
  }

  private Stream<Control> ownOutsideTheFooter() {
    return own().filter(offer -> !offer.facts().aside());
  }

  private Stream<Control> controls() {
    return page.buttons()
        .filter(
            button ->
                button.says(Keywords.SIGN_IN)
                    || Keywords.SIGN_IN.in(Survey.pathOf(button.facts().link()))
                    || button.says(Keywords.PROVIDER))
        .filter(button -> !button.signsOut() && !button.says(Keywords.RECORDS));
  }

  private boolean isOwn(Control offer) {
    boolean plain = Keywords.SIGN_IN.isAllOf(offer.facts().text());
    if (offer.isOwnButton()) {
      return plain || !offer.facts().inContent();
    }
    return !offer.mayBePosted() && (plain || leadsToASignIn(offer.facts().link()));
  }

  private boolean leadsToASignIn(String link) {
    return link.equals(site.loginUrl())
        || Urls.originOf(link).filter(site.loginOrigins()::contains).isPresent()
        || Keywords.SIGN_IN.isAllOf(Survey.lastSegmentOf(link));
  }
}
