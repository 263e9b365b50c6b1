package securebrowser.gate.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import securebrowser.common.BrowserState;
import securebrowser.common.Hosts;
import securebrowser.common.Origin;
import securebrowser.common.Records;
import securebrowser.common.SavedLogins;
import securebrowser.common.StateItem;
import securebrowser.config.Resources;
import securebrowser.config.Site;
import securebrowser.config.Urls;
import securebrowser.config.json.Trees;
import securebrowser.mcp.table.CodedMessage;

/** Keeps the agent's script out of every frame that could read a login. */
public final class ScriptGuard {
  public static final CodedMessage REFUSAL = CodedMessage.Code.SCRIPT_REFUSED.with();

  private final Set<String> origins = new TreeSet<>();
  private final Set<String> domains = new TreeSet<>();

  /** What guarded.js checks. */
  private record Rules(
      Set<String> origins,
      Set<String> domains,
      List<String> hosts,
      List<String> open,
      String refusal) {}

  /**
   * Guards the sites that are {@code closed} to script. {@code live} is what the browser holds now,
   * which can include a token that a site set after its sign-in.
   */
  public ScriptGuard(
      List<Site> sites, Predicate<Site> closed, SavedLogins saved, BrowserState live) {
    // Nothing is known about an item that no sign-in saved, so it may be a credential.
    BrowserState unknown =
        saved
            .state()
            .filter(
                item ->
                    !item.isHttpOnly()
                        && saved.signIns().values().stream()
                            .noneMatch(signIn -> signIn.keys().contains(item.key())));
    guard(
        unknown.filter(
            item ->
                sites.stream()
                    .noneMatch(
                        site ->
                            site.evaluate() == Site.Evaluate.ALLOW
                                && item.belongsTo(site.origin()))));
    for (Site site : sites) {
      if (closed.test(site)) {
        origins.add(site.origin().toString());
        guard(saved.stateOf(site.name()));
        guard(live.filter(item -> item.belongsTo(site.origin())));
      }
      // The proof saw only the site's own origin, not what its identity provider keeps.
      if (site.shareLoginOrigins() && site.evaluate() != Site.Evaluate.ALLOW) {
        site.loginOrigins().forEach(origin -> origins.add(origin.toString()));
        guard(saved.stateOf(site.name()).filter(item -> !item.belongsTo(site.origin())));
      }
    }
  }

  public boolean guardsAnything() {
    return !origins.isEmpty() || !domains.isEmpty();
  }

  /** Whether script is kept out of a frame of this origin. */
  public boolean covers(String origin) {
    return origins.contains(origin)
        || Urls.originOf(origin)
            .filter(
                it -> domains.stream().anyMatch(domain -> Hosts.cookieReaches(domain, it.host())))
            .isPresent();
  }

  /**
   * The function to evaluate in place of the agent's, whose source it holds as a string. It runs
   * only on one of the {@code open} origins.
   */
  public String wrap(String source, List<String> open) {
    List<String> hosts =
        origins.stream()
            .flatMap(origin -> Urls.originOf(origin).stream())
            .map(Origin::host)
            .toList();
    return "(\n%s)(%s, %s)"
        .formatted(
            Resources.text(ScriptGuard.class, "guarded.js"),
            new String(
                Records.bytes(new Rules(origins, domains, hosts, open, REFUSAL.text())), UTF_8),
            Trees.quote(source.strip().replaceFirst(";$", "")));
  }

  private void guard(BrowserState state) {
    state.items().stream()
        .filter(item -> !item.isHttpOnly())
        .forEach(
            item -> (item.kind() == StateItem.Kind.COOKIE ? domains : origins).add(item.scope()));
  }
}
