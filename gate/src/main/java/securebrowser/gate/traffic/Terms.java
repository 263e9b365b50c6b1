package securebrowser.gate.traffic;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import securebrowser.browser.Profile;
import securebrowser.common.Origin;
import securebrowser.common.SavedLogins;
import securebrowser.common.SignIn;
import securebrowser.common.SiteName;
import securebrowser.rules.Rulebook;
import securebrowser.rules.Verdict;
import securebrowser.rules.WebRequest;
import securebrowser.settings.Rules;
import securebrowser.settings.Site;

/** The rules under which a browser runs, and whose account each request would use. */
public record Terms(Rulebook rulebook, List<Site> sites, SavedLogins saved) {
  public static Terms of(Profile profile, List<Site> sites, SavedLogins saved) {
    return new Terms(
        new Rulebook(profile, sites, (site, origin) -> getsLogin(origin, site, sites, saved)),
        sites,
        saved);
  }

  /**
   * Whether a site's login goes to an origin. The relay keeps it from any that is neither
   * registered nor ordinary https.
   */
  public static boolean reaches(Origin origin, Site site, SavedLogins saved) {
    boolean ordinary = origin.scheme().equals("https") && origin.port() == 443;
    return (ordinary || site.origins().contains(origin))
        && saved.stateOf(site.name()).items().stream().anyMatch(item -> item.belongsTo(origin));
  }

  public boolean hasSameRules(Terms other) {
    return rulesBySite().equals(other.rulesBySite());
  }

  Optional<SiteName> siteOf(WebRequest request, Verdict verdict) {
    return verdict
        .ground()
        .flatMap(Verdict.Ground::site)
        .or(() -> firstThat(site -> site.origin().equals(request.origin())))
        .or(() -> firstThat(site -> getsLogin(request.origin(), site, sites, saved)));
  }

  Optional<String> accountOf(SiteName site) {
    return saved.signIn(site).flatMap(SignIn::account);
  }

  private Optional<SiteName> firstThat(Predicate<Site> test) {
    return sites.stream().filter(test).map(Site::name).findFirst();
  }

  private Map<SiteName, Rules> rulesBySite() {
    Map<SiteName, Rules> rules = new HashMap<>();
    sites.stream()
        .filter(site -> !site.rules().isEmpty())
        .forEach(site -> rules.put(site.name(), site.rules()));
    return rules;
  }

  // Another site's own origin is that site's to rule.
  private static boolean getsLogin(Origin origin, Site site, List<Site> sites, SavedLogins saved) {
    return sites.stream().noneMatch(other -> other.origin().equals(origin))
        && reaches(origin, site, saved);
  }
}
