package securebrowser.gate.traffic;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import securebrowser.common.Origin;
import securebrowser.common.SavedLogins;
import securebrowser.common.SignIn;
import securebrowser.common.SiteName;
import securebrowser.config.Rule;
import securebrowser.config.Site;
import securebrowser.config.Urls;
import securebrowser.config.browser.Profile;
import securebrowser.rules.Rulebook;
import securebrowser.rules.Verdict;
import securebrowser.rules.WebRequest;

/** The rules under which a browser runs, and whose account each request would use. */
public record TrafficPolicy(
    Profile profile, Rulebook rulebook, List<Site> sites, SavedLogins saved) {
  /** Which requests the browser holds until they are judged, from the fewest to the most. */
  public enum Reach {
    NONE,
    /** All but the plainest reads, which the driver lets go by itself. */
    WRITES,
    ALL
  }

  public static TrafficPolicy of(Profile profile, List<Site> sites, SavedLogins saved) {
    return new TrafficPolicy(
        profile,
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

  public Reach reach() {
    boolean keepsContent =
        !profile.name().isAnonymous() && profile.otherSites().answer() != Rule.Effect.ALLOW;
    return rulebook.canStopARead()
        ? Reach.ALL
        : keepsContent || !rulebook.isEmpty() ? Reach.WRITES : Reach.NONE;
  }

  /** Whether no site's rules have become stricter. */
  public boolean allowAsMuchAs(TrafficPolicy before) {
    return sites.stream()
        .allMatch(
            site ->
                site.rules().isEmpty()
                    || before.sites.stream()
                        .anyMatch(
                            old ->
                                old.name().equals(site.name())
                                    && site.rules().allowAsMuchAs(old.rules())));
  }

  /** Whether the origin is neither the profile's, nor listed by it, nor this machine. */
  boolean isAnotherSite(Origin origin) {
    return !Urls.isLoopback(origin.host())
        && !profile.lists(origin)
        && sites.stream().noneMatch(site -> site.origins().contains(origin));
  }

  /** The site as which a page on that origin is signed in. A person may have signed in by hand. */
  Optional<SiteName> signedInAt(Origin origin, boolean byPerson) {
    return firstThat(
        site ->
            (byPerson || saved.signIn(site.name()).isPresent())
                && (site.origin().equals(origin) || reaches(origin, site, saved)));
  }

  Optional<SiteName> siteOf(WebRequest request, Verdict verdict) {
    return verdict
        .reason()
        .flatMap(Verdict.Reason::site)
        .or(() -> firstThat(site -> site.origin().equals(request.origin())))
        .or(() -> firstThat(site -> getsLogin(request.origin(), site, sites, saved)));
  }

  Optional<String> accountOf(SiteName site) {
    return saved.signIn(site).flatMap(SignIn::account);
  }

  private Optional<SiteName> firstThat(Predicate<Site> test) {
    return sites.stream().filter(test).map(Site::name).findFirst();
  }

  // Another site's own origin is that site's to rule.
  private static boolean getsLogin(Origin origin, Site site, List<Site> sites, SavedLogins saved) {
    return sites.stream().noneMatch(other -> other.origin().equals(origin))
        && reaches(origin, site, saved);
  }
}
