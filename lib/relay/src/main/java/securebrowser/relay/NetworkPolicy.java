package securebrowser.relay;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import securebrowser.common.BrowserState;
import securebrowser.common.Hosts;
import securebrowser.common.Origin;
import securebrowser.config.Site;
import securebrowser.config.Urls;
import securebrowser.config.browser.Profile;

/**
 * Where a browser may connect.
 *
 * @param registered the origins of the profile's sites
 * @param cookieDomains hosts, and domains with a leading dot, whose cookies sign someone in
 * @param profile the rules for an agent's browser; empty for the sign-in's
 */
public record NetworkPolicy(
    Set<Origin> registered, Set<String> cookieDomains, Optional<Profile> profile) {
  // Under any other name, a site could at any moment set a cookie for its domain, and so for every
  // port. An address and localhost have no domain, and all that is below a name under localhost is
  // open to this machine's servers already.
  private static final Pattern LOCAL_NAME_OR_ADDRESS =
      Pattern.compile("(.+\\.)?localhost|[0-9.]+|\\[.+]");
  // On loopback, Chromium sends a cookie of port 443 to every port, and files a Secure cookie of
  // port 80 under 443.
  private static final Set<Integer> USUAL_PORTS = Set.of(80, 443);

  /** For an agent's browser that holds {@code state}. */
  public static NetworkPolicy forAgent(Profile profile, List<Site> sites, BrowserState state) {
    Set<String> domains = new HashSet<>();
    // A site that signs in through storage can still set a cookie later.
    state.items().stream().map(Urls::domainOf).forEach(domains::add);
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

  /**
   * Why a connection is refused, naming the origin and the setting. If it is empty, the relay may
   * still want evidence from the browser.
   */
  public Optional<String> refusal(Origin origin, boolean webSocket) {
    if (leaksCookiesTo(origin)) {
      return Optional.of(
          origin
              + " is refused: it is not a registered origin, and would receive a signed-in site's"
              + " cookies, which ignore port and scheme. Use another host name for it, or the"
              + " anonymous profile");
    }
    if (profile.isEmpty()) {
      return Optional.empty();
    }
    String what = (webSocket ? "a WebSocket to " : "") + origin;
    return settingAgainst(profile.get(), origin)
        .map(key -> what + " is refused by " + key + " in the profile " + profile.get().name());
  }

  /** Whether the owner has named the origin, as a site's or in {@code allowed_origins}. */
  boolean names(Origin origin) {
    return registered.contains(origin) || profile.filter(rules -> rules.lists(origin)).isPresent();
  }

  /**
   * Whether the browser should bind cookies to their port and scheme. Pages that share a cookie
   * between two ports notice that, so it is asked for only where it can open a port.
   */
  public boolean wantsBoundCookies() {
    return registered.stream().map(Origin::host).anyMatch(this::canKeepPortsApart);
  }

  /** Whether the origin would get a login's cookies, even in a browser that binds them. */
  boolean leaksCookiesTo(Origin origin) {
    return sharesCookiesWith(origin) && !bindingProtects(origin);
  }

  /** Whether the origin would get a login's cookies, unless the browser binds them. */
  boolean needsBoundCookies(Origin origin) {
    return sharesCookiesWith(origin) && bindingProtects(origin);
  }

  // A cookie with a Domain attribute is never bound to a port.
  private boolean bindingProtects(Origin origin) {
    return canKeepPortsApart(origin.host())
        && !USUAL_PORTS.contains(origin.port())
        && !portsOn(origin.host()).contains(origin.port())
        && cookieDomains.stream()
            .noneMatch(
                domain -> domain.startsWith(".") && Hosts.cookieReaches(domain, origin.host()));
  }

  private boolean canKeepPortsApart(String host) {
    List<Integer> ports = portsOn(host);
    return profile.isPresent()
        && LOCAL_NAME_OR_ADDRESS.matcher(host).matches()
        && !ports.isEmpty()
        && ports.stream().noneMatch(USUAL_PORTS::contains);
  }

  private List<Integer> portsOn(String host) {
    return registered.stream().filter(it -> it.host().equals(host)).map(Origin::port).toList();
  }

  // A cookie for a whole domain is meant for its other https hosts, so those stay reachable.
  private boolean sharesCookiesWith(Origin origin) {
    boolean ordinary = origin.scheme().equals("https") && origin.port() == 443;
    boolean ownHost = registered.stream().anyMatch(other -> other.host().equals(origin.host()));
    return !registered.contains(origin)
        && (ownHost || !ordinary)
        && cookieDomains.stream().anyMatch(domain -> Hosts.cookieReaches(domain, origin.host()));
  }

  private Optional<String> settingAgainst(Profile rules, Origin origin) {
    if (rules.blockedOrigins().stream().anyMatch(pattern -> pattern.matches(origin))) {
      return Optional.of("blocked_origins");
    }
    return Optional.of("allowed_origins")
        .filter(any -> rules.allowedOrigins().isPresent() && !names(origin));
  }

  private static Set<Origin> originsOf(Collection<Site> sites) {
    Set<Origin> origins = new HashSet<>();
    sites.forEach(site -> origins.addAll(site.origins()));
    return origins;
  }
}
