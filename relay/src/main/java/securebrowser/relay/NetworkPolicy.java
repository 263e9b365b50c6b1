package securebrowser.relay;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import securebrowser.browser.Profile;
import securebrowser.common.BrowserState;
import securebrowser.common.Hosts;
import securebrowser.common.Origin;
import securebrowser.common.StateItem;
import securebrowser.settings.Site;

/**
 * Where a browser may connect.
 *
 * @param registered the origins of the profile's sites
 * @param cookieDomains hosts, and domains with a leading dot, whose cookies sign someone in
 * @param profile the rules for an agent's browser; empty for the sign-in's
 */
public record NetworkPolicy(
    Set<Origin> registered, Set<String> cookieDomains, Optional<Profile> profile) {

  /** For an agent's browser that holds {@code state}. */
  public static NetworkPolicy forAgent(Profile profile, List<Site> sites, BrowserState state) {
    Set<String> domains = new HashSet<>();
    // A site that signs in through storage can still set a cookie later.
    state.items().stream().map(StateItem::domain).forEach(domains::add);
    return new NetworkPolicy(originsOf(sites), domains, Optional.of(profile));
  }

  /** For the sign-in's browser, which is about to get {@code site}'s cookies. */
  public static NetworkPolicy forLogin(Site site, List<Site> sitesOfProfile) {
    Set<Origin> registered = originsOf(sitesOfProfile);
    registered.addAll(site.origins());
    Set<String> hosts = new HashSet<>();
    site.origins().forEach(origin -> hosts.add(origin.host()));
    return new NetworkPolicy(registered, hosts, Optional.empty());
  }

  /** Why a connection is refused, naming the origin and the setting; empty if it may go ahead. */
  public Optional<String> refusal(Origin origin, boolean webSocket) {
    if (leaksCookiesTo(origin)) {
      return Optional.of(
          origin
              + " is refused: it is not a registered origin, and would receive a signed-in site's"
              + " cookies, which ignore port and scheme. Use another host name for it, or the"
              + " anonymous profile");
    }
    return profile.flatMap(
        rules ->
            settingAgainst(rules, origin, webSocket)
                .map(
                    setting ->
                        (webSocket ? "a WebSocket to " : "")
                            + origin
                            + " is refused by "
                            + setting
                            + " in the profile "
                            + rules.name()));
  }

  // A cookie for a whole domain is meant for its other https hosts, so those stay reachable.
  boolean leaksCookiesTo(Origin origin) {
    boolean ordinary = origin.scheme().equals("https") && origin.port() == 443;
    boolean ownHost = registered.stream().anyMatch(other -> other.host().equals(origin.host()));
    return !registered.contains(origin)
        && (ownHost || !ordinary)
        && cookieDomains.stream().anyMatch(domain -> Hosts.cookieReaches(domain, origin.host()));
  }

  private Optional<String> settingAgainst(Profile rules, Origin origin, boolean webSocket) {
    if (rules.blockedOrigins().stream().anyMatch(pattern -> pattern.matches(origin))) {
      return Optional.of("blocked_origins");
    }
    if (!registered.contains(origin)
        && rules
            .allowedOrigins()
            .filter(list -> list.stream().noneMatch(pattern -> pattern.matches(origin)))
            .isPresent()) {
      return Optional.of("allowed_origins");
    }
    if (webSocket
        && rules.readOnly()
        && rules.readOnlyExceptions().stream()
            .noneMatch(rule -> rule.isWebSocket() && rule.origin().equals(origin))) {
      return Optional.of("read_only");
    }
    return Optional.empty();
  }

  private static Set<Origin> originsOf(Collection<Site> sites) {
    Set<Origin> origins = new HashSet<>();
    sites.forEach(site -> origins.addAll(site.origins()));
    return origins;
  }
}
