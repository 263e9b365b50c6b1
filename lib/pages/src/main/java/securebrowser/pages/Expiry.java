package securebrowser.pages;

import java.util.Optional;
import java.util.stream.Stream;
import securebrowser.config.Site;

/**
 * Decides whether one page, with nothing to compare it with, shows that a login has ended. It goes
 * by forms, statuses and redirects, which a site's users cannot write.
 */
public record Expiry(Site site) {
  /** Whether the page asks a stranger to sign in. */
  public boolean isSignIn(Survey page) {
    if (page.showsSuccess(site) || page.signs().loading()) {
      return false;
    }
    FormFinder forms = new Judge(site).formsOf(page);
    Optional<Form> form = forms.passwordForm().or(() -> forms.userForm().filter(Form::certain));
    boolean offered = new SignInOffers(page, site).hasOwn();
    if (page.load().outcome() == 401) {
      return form.isPresent() || offered;
    }
    if (page.offersSignOut()) {
      return form.filter(it -> outweighsASignOut(page, it)).isPresent();
    }
    return form.isPresent()
        || (offered && page.load().diverted() && page.isShort() && page.hasFewLinks());
  }

  /**
   * Whether a request to this URL asks to be signed out. Further down a path, the word may be part
   * of a title.
   */
  public static boolean signsOut(String url) {
    String path = Survey.pathOf(url);
    Stream<String> parameters =
        Stream.of(url.replaceFirst("^[^?]*", "").split("[?&]", -1))
            .filter(pair -> !pair.matches("[^=]*=(/|%2F|https?).*"))
            .flatMap(pair -> Stream.of(pair.split("=", -1)));
    return (path.matches("/[^/]*/?") && Keywords.SIGN_OUT.in(path))
        || Stream.concat(Stream.of(Survey.lastSegmentOf(url)), parameters)
            .anyMatch(Keywords.SIGN_OUT::isAllOf);
  }

  /** An account's page can ask for a password, and a sign-in page can have a sign-out link. */
  private boolean outweighsASignOut(Survey page, Form form) {
    boolean expected = page.load().diverted() || page.url().equals(site.loginUrl());
    boolean atTheSignIn = Keywords.SIGN_IN.isAllOf(Survey.lastSegmentOf(page.url()));
    boolean whole = form.certain() && form.user().isPresent() && form.password().isPresent();
    boolean hidden =
        page.shown().noneMatch(Control::signsOut)
            && (form.password().isPresent() || page.hasFewLinks());
    // A form in the footer is found only where the sign-out link may be a user's.
    return form.last().facts().aside()
        || (expected && (atTheSignIn || hidden))
        || (whole && (atTheSignIn || page.hasFewLinks() || !page.isOn(site.origin())));
  }
}
