package securebrowser.gate.browser;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import securebrowser.common.SiteName;
import securebrowser.browser.BrowserSettings;
import securebrowser.common.config.Layout;
import securebrowser.browser.Profile;
import securebrowser.common.config.Site;
import securebrowser.common.json.Json;
import securebrowser.relay.NetworkPolicy;
import securebrowser.common.state.BrowserState;
import securebrowser.common.state.SavedLogins;
import securebrowser.keeper.logins.LoginFiles;
import securebrowser.common.state.SignIn;
import securebrowser.common.state.StateItem;

/**
 * What a browser is started from. When it changes, the browser is replaced.
 *
 * @param saved the sessions of the profile's sites, and whatever no sign-in accounts for
 */
public record BrowserPlan(Profile profile, List<Site> sites, SavedLogins saved) {
  static BrowserPlan load(Profile profile, List<Site> sites, Layout layout) {
    SavedLogins all =
        profile.name().isAnonymous() ? SavedLogins.NOTHING : LoginFiles.of(layout, profile.name()).load();
    // Without its site file, a session would have no rule for script and no registered origin.
    for (SiteName name : Set.copyOf(all.signIns().keySet())) {
      if (sites.stream().noneMatch(site -> site.name().equals(name))) {
        all = all.without(name);
      }
    }
    return new BrowserPlan(profile, sites, all);
  }

  public NetworkPolicy network() {
    return NetworkPolicy.forAgent(profile, sites, saved.state());
  }

  /**
   * Whether an item can be part of a login, rather than of some other site that the agent visits.
   */
  boolean concerns(StateItem item) {
    return sites.stream().flatMap(site -> site.origins().stream()).anyMatch(item::belongsTo)
        || saved.state().items().stream().anyMatch(other -> other.scope().equals(item.scope()));
  }

  /**
   * Whether a browser that started from this, and now holds {@code live}, can go on under {@code
   * next}.
   */
  boolean stillServes(BrowserPlan next, BrowserState live) {
    Function<BrowserPlan, Set<String>> ids =
        setup -> setup.saved.signIns().values().stream().map(SignIn::id).collect(toSet());
    return profile.equals(next.profile)
        && sites.equals(next.sites)
        && ids.apply(this).equals(ids.apply(next))
        && saved.state().keys().equals(next.saved.state().keys())
        // A session that the helper has just proved wins over one that this browser lost or
        // outdated.
        && sites.stream()
            .map(Site::name)
            .allMatch(
                site ->
                    saved.signIn(site).equals(next.saved.signIn(site))
                        || next.saved.stateOf(site).changedSince(live).isEmpty());
  }

  Json startOptions(Layout layout, List<String> flags) {
    BrowserSettings browser = profile.browser();
    Json options =
        Json.object()
            .put("executable", browser.executableIn(layout).toString())
            .put("sandbox", layout.sandbox())
            .put("flags", Json.strings(flags).add(BrowserSettings.FEATURES_OFF))
            .put("context", browser.contextOptions(layout))
            .put("state", saved.state().toPlaywright())
            .put("initScripts", Json.strings(saved.state().sessionStorageScripts().values()))
            .put("maxTabs", browser.maxTabs())
            .put(
                "timeouts",
                Json.object()
                    .put("action", browser.actionTimeout().toMillis())
                    .put("navigation", browser.navigationTimeout().toMillis()));
    profile.display().ifPresent(display -> options.put("display", display));
    if (profile.readOnly()) {
      options.put(
          "writeExceptions",
          Json.array(
              profile.readOnlyExceptions().stream()
                  .map(
                      rule ->
                          Json.object()
                              .put("method", rule.method())
                              .put("origin", rule.origin().toString())
                              .put("path", rule.path()))
                  .toList()));
    }
    return options;
  }

  /** Where the server looks for web storage, and for databases, after each call. */
  Json stateOptions() {
    List<StateItem> stored =
        saved.state().items().stream()
            .filter(item -> item.kind() != StateItem.Kind.COOKIE)
            .toList();
    return Json.object()
        .put(
            "origins",
            Json.strings(
                Stream.concat(
                        sites.stream().map(site -> site.origin().toString()),
                        stored.stream().map(StateItem::scope))
                    .distinct()
                    .toList()))
        .put(
            "databases",
            Json.strings(
                stored.stream()
                    .filter(item -> item.kind() == StateItem.Kind.DATABASE)
                    .map(StateItem::scope)
                    .distinct()
                    .toList()));
  }
}
