package securebrowser.signin.carry;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import securebrowser.common.BrowserState;
import securebrowser.common.Hosts;
import securebrowser.common.Origin;
import securebrowser.common.StateItem;
import securebrowser.config.Site;
import securebrowser.config.Urls;

/**
 * Works out which host each item in a window belongs to. Cookies ignore ports and can span a
 * domain, so who set one tells more than where it goes.
 *
 * @param initial what the window began with
 * @param headers the cookies that its responses set
 * @param suspects who could have set a cookie unseen: its pages and frames, by script, and the
 *     hosts whose responses were not reported
 */
public record Sources(
    Site site, BrowserState initial, List<SetCookie> headers, List<Origin> suspects) {

  /**
   * Another host, or a cookie's domain where the host is not known. What a host shares with the
   * site is kept apart from what only that host gets: the site may need just one of the two.
   */
  private record Source(String host, boolean reachesSite) {}

  /** What is carried in any case: the site's own, and what {@code share_login_origins} adds. */
  public BrowserState own(BrowserState state) {
    return state.filter(this::isOwn);
  }

  /** What may be carried if the site needs it, source by source. The rest always stays behind. */
  public List<BrowserState> others(BrowserState state) {
    return state.items().stream()
        .filter(item -> !isOwn(item) && mayBeCarried(item))
        .collect(
            groupingBy(
                item -> new Source(otherHost(item).orElseThrow(), item.belongsTo(site.origin())),
                LinkedHashMap::new,
                toList()))
        .values()
        .stream()
        .map(BrowserState::of)
        .toList();
  }

  private boolean isOwn(StateItem item) {
    return otherHost(item).map(host -> isShared(item, host)).orElse(true);
  }

  private boolean isShared(StateItem item, String host) {
    return site.shareLoginOrigins()
        && site.loginOrigins().stream()
            .anyMatch(origin -> item.belongsTo(origin) && Hosts.cookieReaches(host, origin.host()));
  }

  /**
   * Of a sibling host such as api.example.com, or partitioned under this site. Other sites' logins
   * stay behind, and so does what only an identity provider gets.
   */
  private boolean mayBeCarried(StateItem item) {
    String host = site.origin().host();
    return item.belongsTo(site.origin())
        || (site.loginOrigins().stream().noneMatch(item::belongsTo)
            && (Domains.areRelated(host, Domains.bare(Urls.domainOf(item)))
                || item.content()
                    .partitionKey()
                    .flatMap(Urls::originOf)
                    .filter(top -> Hosts.cookieReaches("." + top.host(), host))
                    .isPresent()));
  }

  /** Empty if the item is the site's. */
  private Optional<String> otherHost(StateItem item) {
    if (!item.belongsTo(site.origin())) {
      return Optional.of(Urls.domainOf(item));
    }
    if (item.kind() != StateItem.Kind.COOKIE) {
      return Optional.empty();
    }
    List<SetCookie> setters = headers.stream().filter(header -> header.names(item)).toList();
    String value = item.value().asText();
    if (setters.stream()
        .anyMatch(header -> isSite(header.from()) && header.value().equals(value))) {
      return Optional.empty();
    }
    return setters.stream()
        .map(SetCookie::from)
        .filter(from -> !isSite(from))
        .reduce((earlier, later) -> later)
        .map(Origin::host)
        .or(() -> suspectFor(item));
  }

  /** For a cookie that no header explains: anyone but the site who could have set it. */
  private Optional<String> suspectFor(StateItem cookie) {
    // A window begins only with what an earlier sign-in kept back.
    boolean keptBack =
        initial.get(cookie.key()).filter(old -> old.value().equals(cookie.value())).isPresent();
    if (keptBack || (cookie.isHttpOnly() && cookie.scope().startsWith("."))) {
      return Optional.of(cookie.scope());
    }
    return suspects.stream()
        .filter(cookie::belongsTo)
        .map(Origin::host)
        .filter(host -> !host.equals(site.origin().host()))
        .findFirst();
  }

  private boolean isSite(Origin origin) {
    return origin.equals(site.origin());
  }
}
