package securebrowser.gate.browser;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import securebrowser.config.Site;
import securebrowser.pages.Expiry;

/** Asks the sign-in's own judge whether the current tab shows a site's sign-in. */
final class SignInPages {
  private static final int SMALL_PAGE_NODES = 80;
  private static final Pattern HINT =
      Pattern.compile("log.?[io]n|sign.?in|auth|sso", Pattern.CASE_INSENSITIVE);

  private SignInPages() {}

  /** A survey costs time, so most pages are let through at a glance. */
  static boolean mayBeOne(PageReport seen, List<Site> sites) {
    return seen.frames().stream().flatMap(Optional::stream).anyMatch(frame -> frame.passwords() > 0)
        || seen.status().equals(Optional.of(401))
        || seen.hadUnauthorizedCall()
        || HINT.matcher(seen.url().unmasked().replaceFirst("^https?://[^/]*", "")).find()
        || sites.stream().anyMatch(site -> seen.url().isOn(site.loginOrigins()))
        || seen.nodes()
            .filter(nodes -> nodes.size() < SMALL_PAGE_NODES)
            .filter(nodes -> nodes.stream().anyMatch(node -> node.role().equals("textbox")))
            .isPresent();
  }

  static boolean isOne(
      RunningBrowser browser, PageReport seen, Site site, NavigationHistory history) {
    boolean diverted = history.wasDiverted(seen.url());
    return new Expiry(site).isSignIn(Surveys.take(browser::call, seen, site, diverted, Set.of()));
  }
}
