package securebrowser.gate.browser;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import securebrowser.common.SignIn;
import securebrowser.config.Site;
import securebrowser.gate.mask.PageText;
import securebrowser.gate.policy.ToolError;

/**
 * Makes sure that the browser is signed in where the agent goes: before a call, to the site that it
 * names, and afterwards, to the one where the page ended. The gate's turn guards it.
 */
final class Arrivals {
  private static final int MAX_PROVED = 100;

  private record Navigate(String name, Map<String, PageText> args) {}

  private record Act(String action) {}

  private final AgentBrowser owner;
  private final Plans plans;
  private final LoginStates states;
  private final Renewals renewals;
  // Where a form was still shown just after the helper had proved the login, as in settings.
  private final Deque<VisitedPage> proved = new ArrayDeque<>();
  private Optional<PageText> named = Optional.empty();

  Arrivals(AgentBrowser owner, Plans plans, LoginStates states, Renewals renewals) {
    this.owner = owner;
    this.plans = plans;
    this.states = states;
    this.renewals = renewals;
  }

  /** Lets in what can enter unnoticed, and then whatever the destination needs. */
  void before(Destination to, Optional<PageText> current, CompletableFuture<Boolean> cancelled) {
    named = to.url().map(PageText::of);
    named.ifPresent(any -> states.pageNamed());
    BrowserPlan saved = plans.recent();
    for (Site site : awaited(saved)) {
      if (saved.saved().signIn(site.name()).filter(SignIn::servesOne).isEmpty()
          && owner.enterIfSafe(site)) {
        states.obtained(site.name());
      }
    }
    named.or(() -> current.filter(any -> to.stays())).ifPresent(url -> provideFor(url, cancelled));
  }

  /** Provides the logins that a page at this URL needs. */
  void provideFor(PageText url, CompletableFuture<Boolean> cancelled) {
    for (Site site : awaited(plans.recent())) {
      if (url.isOn(Set.of(site.origin())) && states.maySignIn(site.name())) {
        provide(site, Optional.empty(), cancelled);
      }
    }
  }

  /**
   * Signs in if the page lacked a login, and returns the last look at it. With no way to look
   * again, it only tells the agent.
   */
  PageReport after(
      PageReport first,
      Optional<Supplier<PageReport>> again,
      CompletableFuture<Boolean> cancelled) {
    PageReport seen = first;
    Optional<VisitedPage> page = visitedPage(seen, again.isPresent());
    if (page.isEmpty() && seen.status().equals(Optional.of(401))) {
      retryHttpLogin(cancelled);
    }
    if (again.isPresent() && page.filter(at -> catchUp(at, cancelled)).isPresent()) {
      seen = again.get().get().after(seen);
      page = visitedPage(seen);
    }
    if (page.filter(this::wasProvedAt).isPresent()) {
      return seen;
    }
    Optional<String> saved = page.flatMap(at -> plans.current().signInOf(at.site().name()));
    Optional<String> heldBefore =
        page.flatMap(at -> owner.browser().plan().signInOf(at.site().name()));
    if (again.isPresent()
        && page.filter(at -> renew(at, /* tell= */ true, cancelled)).isPresent()) {
      Site site = page.get().site();
      boolean loadable = page.get().asked().isPresent();
      seen = again.get().get().after(seen);
      page = visitedPage(seen);
      // If that only took a login which another session had saved, it may have expired too.
      if (loadable
          && !saved.equals(heldBefore)
          && saved.equals(owner.browser().plan().signInOf(site.name()))
          && page.filter(at -> at.site().equals(site) && renew(at, /* tell= */ false, cancelled))
              .isPresent()) {
        seen = again.get().get().after(seen);
        page = visitedPage(seen);
      }
      page.filter(at -> at.signInPage() && states.maySignIn(site.name()))
          .ifPresent(this::noteProved);
      return seen;
    }
    page.filter(at -> at.signInPage() && states.maySignIn(at.site().name()))
        .ifPresent(at -> owner.note(at.hint()));
    return seen;
  }

  /** For a 401 with no body, the tab shows the browser's own error and no page of the site. */
  private void retryHttpLogin(CompletableFuture<Boolean> cancelled) {
    for (Site site : owner.browser().plan().sites()) {
      Optional<SignIn> refused = owner.logins().signIn(site.name());
      boolean asked = named.filter(url -> url.isOn(Set.of(site.origin()))).isPresent();
      if (site.httpAuth() && asked && refused.isPresent() && states.maySignIn(site.name())) {
        provide(site, refused, cancelled);
      }
    }
  }

  private Optional<VisitedPage> visitedPage(PageReport seen) {
    return visitedPage(seen, /* mayCatchUp= */ true);
  }

  /** Empty if the page is no site's, or plainly needs nothing. */
  private Optional<VisitedPage> visitedPage(PageReport seen, boolean mayCatchUp) {
    RunningBrowser browser = owner.browser();
    List<Site> candidates =
        browser.plan().sites().stream().filter(site -> seen.url().isOn(site.origins())).toList();
    if (candidates.isEmpty() || seen.modal().isPresent()) {
      return Optional.empty();
    }
    boolean suspect = SignInPages.mayBeOne(seen, candidates);
    if (!suspect && (!mayCatchUp || Collections.disjoint(awaited(), candidates))) {
      return Optional.empty();
    }
    NavigationHistory history = browser.call("journey", Driver.NOTHING).as(NavigationHistory.class);
    List<Site> sites = signedInFirst(history.sitesBehind(seen.url(), candidates));
    Site site = sites.get(0);
    boolean refused =
        site.httpAuth()
            && seen.status().equals(Optional.of(401))
            && seen.url().isOn(Set.of(site.origin()));
    boolean signInPage = refused || (suspect && SignInPages.isOne(browser, seen, site, history));
    if (signInPage) {
      owner.logins().signInPageShown(site.name());
    }
    return Optional.of(new VisitedPage(owner.starts(), seen.url(), history, sites, signInPage));
  }

  /** For a page that loaded without a login which has been saved since, or was not yet lent. */
  private boolean catchUp(VisitedPage at, CompletableFuture<Boolean> cancelled) {
    Site site = at.site();
    if (!at.mayRecover() || !states.maySignIn(site.name()) || wasProvedAt(at)) {
      return false;
    }
    if (awaited().contains(site) && (at.signInPage() || at.url().isOn(Set.of(site.origin())))) {
      return provide(site, Optional.empty(), cancelled) && catchUpWith(at, cancelled);
    }
    return at.signInPage()
        && states.wasWrittenAfter(site.name(), at.history().call())
        && catchUpWith(at, cancelled);
  }

  private boolean catchUpWith(VisitedPage at, CompletableFuture<Boolean> cancelled) {
    noteWrite(at);
    if (!load(at, cancelled) && at.signInPage()) {
      noteProved(at);
    }
    return true;
  }

  private void noteWrite(VisitedPage at) {
    if (at.history().wroteTo(at.site())) {
      owner.note(
          "This browser was not signed in to %s when the page sent data there, and is now. Nothing was sent again; check whether it took effect."
              .formatted(at.site().name()));
    }
  }

  /** {@code tell} is false for a second try, of which the agent has been told. */
  private boolean renew(VisitedPage at, boolean tell, CompletableFuture<Boolean> cancelled) {
    Site site = at.site();
    Optional<SignIn> expired = owner.logins().signIn(site.name());
    // A refused HTTP login is withdrawn by the helper's trial of it, even with auto_login off.
    boolean automatic = site.autoLogin() || site.httpAuth();
    if (!(at.signInPage() && at.mayRecover() && automatic && expired.isPresent())
        || !states.maySignIn(site.name())
        || !provide(site, expired, cancelled)) {
      return false;
    }
    boolean anew = !owner.browser().plan().signInOf(site.name()).equals(expired.map(SignIn::id));
    boolean loaded = load(at, cancelled);
    if (anew && tell) {
      owner.note(
          "The login of %s had expired, so it was renewed%s."
              .formatted(site.name(), loaded ? " and the page was loaded again" : ""));
      noteWrite(at);
    }
    return true;
  }

  private boolean provide(
      Site site, Optional<SignIn> expired, CompletableFuture<Boolean> cancelled) {
    Optional<PageText> failure = renewals.obtain(site.name(), expired, cancelled);
    if (failure.isPresent()) {
      states.signInFailed(site.name());
      String problem =
          expired.isPresent()
              ? "This looks like the sign-in page of %s, and signing in again failed: %s"
              : "This browser is not signed in to %s, whose login serves one browser at a time. A sign-in of its own failed: %s";
      owner.note(PageText.format(problem, site.name(), failure.get()));
      return false;
    }
    states.obtained(site.name());
    owner.enterOrRestart(site, cancelled);
    return true;
  }

  /** Loads the page that was asked for, if there is one that can be had without a write. */
  private boolean load(VisitedPage at, CompletableFuture<Boolean> cancelled) {
    // A request carries no fragment.
    Optional<PageText> asked =
        at.asked().map(url -> named.filter(whole -> whole.isSamePage(url)).orElse(url));
    try {
      asked.ifPresent(url -> open(url, at, cancelled));
    } catch (ToolError e) {
      if (!owner.browser().driver.isAlive() || cancelled.isDone()) {
        throw e;
      }
      owner.note(PageText.format("After the sign-in, the page did not load: %s", e.text()));
    }
    return asked.isPresent();
  }

  // Going to the address that a tab has, but for its fragment, would load nothing.
  private void open(PageText url, VisitedPage at, CompletableFuture<Boolean> cancelled) {
    RunningBrowser browser = owner.browser();
    boolean reloads = url.isSamePage(at.url()) && at.history().endedWithARead();
    if (reloads) {
      browser.call("act", new Act("reload"), Duration.ZERO, cancelled);
    }
    if (!reloads || !at.url().contains(url)) {
      browser.call(
          "tool", new Navigate("browser_navigate", Map.of("url", url)), Duration.ZERO, cancelled);
    }
  }

  private List<Site> awaited() {
    return awaited(plans.current());
  }

  private List<Site> awaited(BrowserPlan saved) {
    return saved.sites().stream()
        .filter(site -> owner.logins().awaits(site.name(), saved))
        .toList();
  }

  private List<Site> signedInFirst(List<Site> sites) {
    BrowserPlan saved = plans.current();
    return sites.stream()
        .sorted(Comparator.comparing(site -> saved.signInOf(site.name()).isEmpty()))
        .toList();
  }

  private void noteProved(VisitedPage at) {
    proved.addFirst(at);
    if (proved.size() > MAX_PROVED) {
      proved.removeLast();
    }
  }

  private boolean wasProvedAt(VisitedPage at) {
    return owner.logins().signIn(at.site().name()).isPresent()
        && !awaited().contains(at.site())
        && proved.stream().anyMatch(earlier -> earlier.isSameVisit(at) || earlier.isSameWay(at));
  }
}
