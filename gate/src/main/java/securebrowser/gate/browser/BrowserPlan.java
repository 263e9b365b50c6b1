package securebrowser.gate.browser;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;
import securebrowser.common.BrowserState;
import securebrowser.common.Origin;
import securebrowser.common.SavedLogins;
import securebrowser.common.SignIn;
import securebrowser.common.SiteName;
import securebrowser.common.StateItem;
import securebrowser.config.Rule;
import securebrowser.config.Site;
import securebrowser.config.browser.Profile;
import securebrowser.config.browser.ProxySettings;
import securebrowser.gate.mask.KnownSecrets;
import securebrowser.gate.mask.PageText;
import securebrowser.gate.traffic.TrafficPolicy;
import securebrowser.relay.NetworkPolicy;

/**
 * The settings and logins that a browser has, or could have.
 *
 * @param saved the logins of the profile's sites, and whatever no sign-in accounts for
 */
public record BrowserPlan(Profile profile, List<Site> sites, SavedLogins saved) {
  private static final Duration GRACE = Duration.ofSeconds(15);

  /** The parameters of the driver's {@code observe}, of which {@code state} takes the first two. */
  record Observe(
      List<String> origins,
      List<String> databases,
      boolean settle,
      Optional<ReportOptions.Tree> snapshot,
      String hints,
      boolean links,
      int lastTree) {}

  /**
   * The parameters of {@code state.last}, which asks the {@code unseen} origins even with no tab.
   */
  record Last(List<String> origins, List<String> databases, List<String> unseen) {}

  public NetworkPolicy network() {
    return NetworkPolicy.forAgent(profile, sites, saved.state());
  }

  TrafficPolicy policy() {
    return TrafficPolicy.of(profile, sites, saved);
  }

  /** The site whose own origin the URL is on, or else the first that signs in there. */
  public Optional<SiteName> siteNameAt(PageText url) {
    return sites.stream()
        .filter(site -> url.isOn(Set.of(site.origin())))
        .findFirst()
        .or(() -> siteAt(url))
        .map(Site::name);
  }

  /** The longest that the driver may take over a call which does not wait on purpose. */
  Duration limit() {
    return profile
        .browser()
        .navigationTimeout()
        .plus(profile.browser().actionTimeout())
        .plus(GRACE);
  }

  /** The first site on one of whose origins the URL is. */
  Optional<Site> siteAt(PageText url) {
    return sites.stream().filter(site -> url.isOn(site.origins())).findFirst();
  }

  /** The site or host of whose login an item can be a part; empty for one of some other page. */
  Optional<String> ownerOf(StateItem item) {
    return sites.stream()
        .filter(site -> site.origins().stream().anyMatch(item::belongsTo))
        .map(site -> site.name().value())
        .findFirst()
        .or(
            () ->
                saved.state().items().stream()
                    .map(StateItem::scope)
                    .filter(item.scope()::equals)
                    .findFirst());
  }

  Optional<String> signInOf(SiteName site) {
    return saved.signIn(site).map(SignIn::id);
  }

  /** The items whose current value the site's sign-in saved. */
  BrowserState itemsOf(SiteName site) {
    Optional<String> id = signInOf(site);
    return saved.stateOf(site).filter(item -> saved.ownerOf(item.key()).map(SignIn::id).equals(id));
  }

  BrowserPlan with(SavedLogins other) {
    return new BrowserPlan(profile, sites, other);
  }

  BrowserPlan withoutLogins() {
    return with(SavedLogins.NOTHING);
  }

  /** Whether its relay needs a proxy's password, which is read only for a recorded call. */
  boolean needsKeeper() {
    return profile.browser().proxy().flatMap(ProxySettings::password).isPresent();
  }

  /** The plan without the other logins, such as those that this gate may not hold. */
  BrowserPlan withOnly(BiPredicate<SiteName, SignIn> keep) {
    Map<SiteName, SignIn> all = saved.signIns();
    return with(
        saved.only(all.keySet().stream().filter(it -> keep.test(it, all.get(it))).toList()));
  }

  /** The origins of all its sites, for the driver. */
  List<String> siteOrigins() {
    return sites.stream()
        .flatMap(site -> site.origins().stream())
        .map(Origin::toString)
        .distinct()
        .toList();
  }

  /** Asks for the web storage and the databases in which a login can be, besides {@code look}. */
  Observe observe(ReportOptions look, int lastTree) {
    BrowserState stored =
        saved.state().filter(item -> item.kind() != StateItem.Kind.COOKIE && !item.isHttpOnly());
    return new Observe(
        Stream.concat(sites.stream().map(site -> site.origin().toString()), scopesOf(stored))
            .distinct()
            .toList(),
        scopesOf(stored.filter(item -> item.kind() == StateItem.Kind.DATABASE)).distinct().toList(),
        look.settle(),
        look.snapshot(),
        KnownSecrets.HINTS,
        !sites.isEmpty() && profile.otherSites().answer() != Rule.Effect.ALLOW,
        lastTree);
  }

  /** A token that rotated just before its tab left must still be saved. */
  Last last() {
    Observe usual = observe(ReportOptions.GLANCE, 0);
    Predicate<SignIn> rotates = login -> login.flags().contains(SignIn.Flag.ROTATES);
    BrowserState tokens =
        saved
            .state()
            .filter(
                item ->
                    item.kind() == StateItem.Kind.LOCAL
                        && saved.ownerOf(item.key()).filter(rotates).isPresent());
    return new Last(usual.origins(), usual.databases(), scopesOf(tokens).distinct().toList());
  }

  private static Stream<String> scopesOf(BrowserState state) {
    return state.items().stream().map(StateItem::scope);
  }
}
