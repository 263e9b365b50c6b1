package securebrowser.gate.browser;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import securebrowser.common.Request;
import securebrowser.common.SignIn;
import securebrowser.common.SiteName;
import securebrowser.gate.keeper.Keeper;
import securebrowser.gate.mask.PageText;
import securebrowser.gate.policy.ToolError;
import securebrowser.settings.Site;

/**
 * Decides which sites are closed to the agent's script. With {@code "evaluate": "auto"}, a page
 * that sends an Authorization header closes its site, since its script evidently holds a
 * credential.
 *
 * <p>Script that ran earlier may still be listening. So a browser in which any ran while a site was
 * open is cut off when that site closes, and is then called tainted. Any thread may call.
 */
final class ScriptWatch {
  /** A site under one sign-in, or under none. A new sign-in is judged afresh. */
  private record Login(SiteName site, Optional<String> signIn) {}

  private final Keeper keeper;
  private final Set<Login> sentAuthorization = ConcurrentHashMap.newKeySet();
  private final Set<Login> unsaved = ConcurrentHashMap.newKeySet();
  private final Set<Login> exposed = ConcurrentHashMap.newKeySet();
  private volatile boolean tainted;

  ScriptWatch(Keeper keeper) {
    this.keeper = keeper;
  }

  boolean isClosed(Site site, BrowserPlan plan) {
    return site.refusesScript(
        sentAuthorization.contains(loginOf(site, plan))
            || plan.saved().signIn(site.name()).filter(SignIn::scriptReadable).isPresent());
  }

  /** Notes that the agent's script is about to run in a browser with this plan. */
  void expose(BrowserPlan plan) {
    plan.sites().stream()
        .filter(site -> !isClosed(site, plan))
        .forEach(site -> exposed.add(loginOf(site, plan)));
  }

  boolean isExposed() {
    return !exposed.isEmpty();
  }

  /** Takes the origins that have sent the header in this browser. */
  void heard(RunningBrowser browser, List<PageText> authorized) {
    BrowserPlan plan = browser.plan();
    List<Login> closing =
        plan.sites().stream()
            .filter(site -> site.evaluate() == Site.Evaluate.AUTO && !isClosed(site, plan))
            .filter(
                site -> authorized.stream().anyMatch(origin -> origin.isOn(Set.of(site.origin()))))
            .map(site -> loginOf(site, plan))
            .toList();
    sentAuthorization.addAll(closing);
    closing.stream().filter(login -> login.signIn().isPresent()).forEach(unsaved::add);
    enforce(browser, plan);
    // The profile's other sessions hear of it through the keeper, so a failure is tried again.
    for (Login login : List.copyOf(unsaved)) {
      keeper.ask(Request.CLOSE_SCRIPT, login.site());
      unsaved.remove(login);
    }
  }

  /** Cuts the browser off if {@code plan} closes a site to which script in it had access. */
  void enforce(RunningBrowser browser, BrowserPlan plan) {
    for (Site site : plan.sites()) {
      if (exposed.contains(loginOf(site, plan)) && isClosed(site, plan)) {
        tainted = true;
        browser.cutOff(
            ToolError.withheld(
                "script was closed on "
                    + site.name()
                    + (site.evaluate() == Site.Evaluate.AUTO
                        ? ", whose pages hold a credential such as an Authorization header"
                        : " by its site file")
                    + ", and the browser in which your script had run was ended"));
      }
    }
  }

  boolean isTainted() {
    return tainted;
  }

  /** For a new browser, in which no script has run. */
  void reset() {
    exposed.clear();
    tainted = false;
  }

  private static Login loginOf(Site site, BrowserPlan plan) {
    return new Login(site.name(), plan.signInOf(site.name()));
  }
}
