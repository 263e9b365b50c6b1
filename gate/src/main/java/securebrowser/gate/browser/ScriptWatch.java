package securebrowser.gate.browser;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import securebrowser.common.BrowserState;
import securebrowser.common.Failure;
import securebrowser.common.Origin;
import securebrowser.common.Request;
import securebrowser.common.SavedLogins;
import securebrowser.common.SignIn;
import securebrowser.common.SiteName;
import securebrowser.config.Site;
import securebrowser.gate.keeper.Keeper;
import securebrowser.gate.mask.PageText;
import securebrowser.gate.policy.ScriptGuard;
import securebrowser.gate.policy.ToolError;

/**
 * Decides which sites are closed to the agent's script, and knows where that script has run. With
 * {@code "evaluate": "auto"}, a page that sends an Authorization header closes its site, since its
 * script evidently holds a credential. So does a response that would hand the agent's script a
 * token.
 *
 * <p>Script that ran earlier may still be listening, in a tab or a worker. So no login enters a
 * browser in which any ran within its reach. If a site closes with script within its reach, the
 * browser is cut off, and is then called tainted. Any thread may call.
 */
final class ScriptWatch {
  /** A site under one sign-in, or under none. A new sign-in is judged afresh. */
  private record Login(SiteName site, Optional<String> signIn) {}

  private final Keeper keeper;
  private final Supplier<BrowserState> live;
  private final Set<Login> sentAuthorization = ConcurrentHashMap.newKeySet();
  private final Set<Login> unsaved = ConcurrentHashMap.newKeySet();
  // An open page may remember the token of an earlier login.
  private final Set<SiteName> wasReadable = ConcurrentHashMap.newKeySet();
  private final Set<String> exposed = ConcurrentHashMap.newKeySet();
  private volatile boolean tainted;

  ScriptWatch(Keeper keeper, Supplier<BrowserState> live) {
    this.keeper = keeper;
    this.live = live;
  }

  boolean isClosed(Site site, BrowserPlan plan) {
    if (sentAuthorization.contains(loginOf(site, plan))
        || plan.saved().signIn(site.name()).filter(SignIn::scriptReadable).isPresent()) {
      wasReadable.add(site.name());
    }
    return site.refusesScript(wasReadable.contains(site.name()));
  }

  ScriptGuard guardOf(BrowserPlan plan) {
    return new ScriptGuard(plan.sites(), site -> isClosed(site, plan), plan.saved(), live.get());
  }

  /** Wraps the agent's script so that it runs only where the current tab is now, and notes that. */
  String wrap(RunningBrowser browser, String script, Predicate<String> cleared) {
    askAuthorized(browser);
    ScriptGuard guard = guardOf(browser.plan());
    List<String> open =
        browser.call("origins", Driver.NOTHING).listOf(String.class).stream()
            .filter(origin -> cleared.test(origin) && !guard.covers(origin))
            .toList();
    exposed.addAll(open);
    return guard.wrap(script, open);
  }

  /** Whether script has run where it could learn of the site's login in that plan. */
  boolean couldMeet(Site site, BrowserPlan plan) {
    return reaches(site, plan)
        || site.origins().stream().map(Origin::toString).anyMatch(exposed::contains);
  }

  private boolean reaches(Site site, BrowserPlan plan) {
    if (exposed.isEmpty()) {
      return false;
    }
    SavedLogins own = new SavedLogins(plan.saved().stateOf(site.name()), plan.saved().signIns());
    return exposed.stream()
        .anyMatch(new ScriptGuard(List.of(site), any -> true, own, live.get())::covers);
  }

  /** Where the agent's script has run, asks whether a page has closed its site. */
  void ask(RunningBrowser browser) {
    if (!exposed.isEmpty()) {
      askAuthorized(browser);
    }
  }

  /** For what the driver tells unasked, where nobody could be told of a failure. */
  void overheard(RunningBrowser browser, List<PageText> authorized) {
    try {
      if (browser.driver.isAlive()) {
        heard(browser, authorized);
      }
    } catch (Failure unsaved) {
      // The browser has been cut off if need be, and the next report tells the keeper again.
    }
  }

  /** Closes the site that hands a token to the agent's script, before the script has got it. */
  void judge(RunningBrowser browser, HeldResponse response) {
    if (response.holdsALogin()) {
      overheard(browser, response.origins());
    }
    if (browser.driver.isAlive()) {
      browser.tell("response.release", Map.of("id", response.id()));
    }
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

  /** Cuts the browser off if {@code next} closes a site that script in it can reach. */
  void enforce(RunningBrowser browser, BrowserPlan next) {
    BrowserPlan held = browser.plan();
    for (Site site : next.sites()) {
      // A login that waits to enter closes nothing here, but one beside the browser's own does.
      boolean beside = held.saved().signIn(site.name()).filter(SignIn::servesOne).isPresent();
      BrowserPlan plan = beside || loginOf(site, next).equals(loginOf(site, held)) ? next : held;
      if ((isClosed(site, plan) || isClosed(site, held)) && reaches(site, held)) {
        tainted = true;
        browser.cutOff(
            ToolError.withheld(
                "script was closed on "
                    + site.name()
                    + (site.evaluate() == Site.Evaluate.AUTO
                        ? ", whose pages hold a credential such as a token or an Authorization header"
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
    wasReadable.clear();
    tainted = false;
  }

  private void askAuthorized(RunningBrowser browser) {
    heard(browser, browser.call("authorized", Driver.NOTHING).listOf(PageText.class));
  }

  private static Login loginOf(Site site, BrowserPlan plan) {
    return new Login(site.name(), plan.signInOf(site.name()));
  }
}
