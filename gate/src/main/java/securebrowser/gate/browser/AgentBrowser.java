package securebrowser.gate.browser;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import securebrowser.browser.BrowserSettings;
import securebrowser.common.BrowserState;
import securebrowser.common.Failure;
import securebrowser.common.Request;
import securebrowser.common.SafeFiles;
import securebrowser.common.Secret;
import securebrowser.gate.keeper.Keeper;
import securebrowser.gate.mask.KnownSecrets;
import securebrowser.gate.mask.Masker;
import securebrowser.gate.mask.PageText;
import securebrowser.gate.policy.ScriptGuard;
import securebrowser.gate.policy.ToolError;
import securebrowser.relay.Dialer;
import securebrowser.relay.Relay;
import securebrowser.settings.Layout;

/**
 * One client's browser: started late, replaced when a login or a setting changes, and closed when
 * idle. The gate's turn guards it, except for the methods that say otherwise.
 */
public final class AgentBrowser {
  private static final Duration LAST_LOOK = Duration.ofSeconds(1);

  private record Reopen(List<PageText> urls, int current, long timeout) {}

  private final Layout layout;
  private final Plans plans;
  private final Keeper keeper;
  private final KnownSecrets secrets = new KnownSecrets();
  private final LiveState live;
  private final ScriptWatch scripts;
  private final List<String> notes = new ArrayList<>();
  private volatile @Nullable RunningBrowser current;
  private @Nullable Driver spare;
  private List<PageReport.Tab> tabs = List.of();

  public AgentBrowser(Layout layout, Plans plans, Keeper keeper) {
    this.layout = layout;
    this.plans = plans;
    this.keeper = keeper;
    this.live = new LiveState(keeper, secrets);
    this.scripts = new ScriptWatch(keeper);
  }

  /** Starts Node if a browser will be needed, so that it loads while the keeper does. */
  public void prepare() {
    if (current == null && spare == null) {
      spare = new Driver(layout);
    }
  }

  /** Returns a running browser that has the newest logins and settings. */
  public RunningBrowser open() {
    try {
      checkScripts();
    } catch (ToolError ended) {
      // It is replaced below.
    }
    refresh();
    return running().orElseGet(this::start);
  }

  /** Ends the browser if it has been cut off, or a login or a setting has outdated it. */
  public void refresh() {
    RunningBrowser browser = current;
    if (browser == null) {
      return;
    }
    BrowserPlan next = plans.current();
    scripts.enforce(browser, next);
    if (running().isPresent() && browser.plan().stillServes(next, live.get())) {
      browser.adopt(next);
    } else {
      close();
    }
  }

  /** Cuts the browser off if something that it holds has been withdrawn. It needs no turn. */
  public void enforce() {
    running()
        .ifPresent(
            browser ->
                withdrawalFrom(browser)
                    .ifPresent(
                        why ->
                            browser.cutOff(
                                new ToolError(
                                    ToolError.Code.BROWSER_FAILED,
                                    "the browser was ended during the call, because "
                                        + why
                                        + ". The action may have run. The next call starts a new browser"))));
  }

  /**
   * Where the agent's script has run, asks whether a page has closed its site. It needs no turn.
   */
  public void checkScripts() {
    running().filter(any -> scripts.isExposed()).ifPresent(this::askAuthorized);
  }

  /** It needs no turn. */
  public Optional<RunningBrowser> running() {
    return Optional.ofNullable(current).filter(browser -> browser.driver.isAlive());
  }

  public Masker masker() {
    return secrets.masker();
  }

  /** Whether a text holds what a field has said to be the account's password. */
  public boolean holdsAccountPassword(PageText text) {
    return secrets.holdsAccountPassword(text);
  }

  /** Wraps the agent's script, which is about to run in this browser. */
  public String guard(RunningBrowser browser, String script) {
    askAuthorized(browser);
    ScriptGuard guard = scriptGuard(browser.plan());
    scripts.expose(browser.plan());
    return guard.wrap(script);
  }

  /** For what a page sends, where its script holds the login: hides all that script can read. */
  public Optional<Masker> requestMasker(BrowserPlan plan) {
    return scriptGuard(plan).guardsAnything()
        ? Optional.of(secrets.alsoHiding(live.get().filter(item -> !item.isHttpOnly())))
        : Optional.empty();
  }

  /** What the client should hear of with the next reply. */
  public List<String> takeNotes() {
    List<String> taken = new ArrayList<>(notes);
    taken.addAll(secrets.takeWarnings());
    notes.clear();
    return taken;
  }

  /** Looks at the page, and learns every secret in it and in the session. */
  public PageReport observe(
      RunningBrowser browser, Look look, CompletableFuture<Boolean> cancelled) {
    BrowserPlan plan = browser.plan();
    PageReport seen = Looks.untilUsable(browser, () -> report(browser, look), cancelled);
    secrets.inspect(
        plan.siteAt(seen.url()).map(site -> site.name().value()).orElse(KnownSecrets.ELSEWHERE),
        seen.frames());
    tabs = seen.tabs();
    return seen;
  }

  /** Saves what rotated and ends the browser. Its tabs come back with the next call. */
  public void close() {
    RunningBrowser browser = current;
    if (browser != null) {
      browser.disconnect();
      lastLook(browser);
      browser.close();
      tabs = browser.driver.wasHung() ? List.of() : tabs;
      if (scripts.isTainted()) {
        notes.add(
            "Script is now refused on a site where it was allowed, so the browser in which your script had run was replaced.");
      }
    }
    Optional.ofNullable(spare).ifPresent(Driver::close);
    current = null;
    spare = null;
    scripts.reset();
  }

  public void forgetTabs() {
    tabs = List.of();
  }

  private RunningBrowser start() {
    if (current != null) {
      close();
    }
    prepare();
    BrowserPlan plan = plans.fresh();
    live.begin(plan);
    try {
      Dialer dialer = new Dialer(plan.profile(), () -> new Secret(keeper.ask(Request.GATE_PROXY)));
      Relay relay =
          SafeFiles.orFail(
              "start the network relay",
              () -> new Relay(plan.network(), dialer, layout.browserUser()));
      RunningBrowser browser = new RunningBrowser(takeSpare(), relay, plan);
      current = browser;
      browser.call("start", StartOptions.of(plan, layout, relay.chromiumFlags()));
      reopenTabs(browser);
      return browser;
    } catch (Failure e) {
      close();
      throw ToolError.of(e).as(ToolError.Code.BROWSER_FAILED);
    }
  }

  private Driver takeSpare() {
    Driver driver = spare != null && spare.isAlive() ? spare : new Driver(layout);
    spare = null;
    return driver;
  }

  private void reopenTabs(RunningBrowser browser) {
    BrowserSettings settings = browser.plan().profile().browser();
    List<PageReport.Tab> web =
        tabs.stream()
            .filter(tab -> !tab.isolated() && tab.url().origin().isPresent())
            .limit(settings.maxTabs())
            .toList();
    tabs = List.of();
    if (!web.isEmpty()) {
      browser.call(
          "reopen",
          new Reopen(
              web.stream().map(PageReport.Tab::url).toList(),
              Math.max(0, web.stream().map(PageReport.Tab::current).toList().indexOf(true)),
              settings.navigationTimeout().toMillis()));
      notes.add(
          "The browser was restarted and its tabs were reopened by URL; earlier refs are void.");
    }
  }

  private Optional<String> withdrawalFrom(RunningBrowser browser) {
    try {
      BrowserPlan held = browser.plan();
      BrowserPlan next = plans.current();
      scripts.enforce(browser, next);
      return Withdrawal.between(held, next);
    } catch (RuntimeException | OutOfMemoryError e) {
      return Optional.of("its settings or logins could not be read (" + Failure.describe(e) + ")");
    }
  }

  private ScriptGuard scriptGuard(BrowserPlan plan) {
    return new ScriptGuard(
        plan.sites(), site -> scripts.isClosed(site, plan), plan.saved(), live.get());
  }

  private void askAuthorized(RunningBrowser browser) {
    scripts.heard(browser, browser.call("authorized", Driver.NOTHING).listOf(PageText.class));
  }

  /** Nothing of a tainted browser gets past here, not even the addresses of its tabs. */
  private PageReport report(RunningBrowser browser, Look look) {
    Instant askedAt = Instant.now();
    PageReport seen = browser.call("observe", browser.plan().observe(look)).as(PageReport.class);
    try {
      scripts.heard(browser, seen.authorized());
    } finally {
      seen.state().ifPresent(state -> remember(browser.plan(), state, askedAt));
      live.learn(browser.plan(), seen.events());
    }
    Optional<ToolError> interruption = browser.interruption();
    if (interruption.isPresent()) {
      throw interruption.get();
    }
    return seen;
  }

  private void lastLook(RunningBrowser browser) {
    try {
      // Before the state, which an open dialog holds up, and after it, which may taint it.
      Runnable hear =
          () ->
              scripts.heard(
                  browser,
                  browser
                      .driver
                      .callLast("authorized", Driver.NOTHING, LAST_LOOK)
                      .listOf(PageText.class));
      hear.run();
      Instant askedAt = Instant.now();
      Answer state =
          browser.driver.callLast("state", browser.plan().observe(Look.GLANCE), LAST_LOOK);
      hear.run();
      state
          .ifGiven()
          .ifPresent(given -> remember(browser.plan(), given.as(BrowserState.class), askedAt));
    } catch (Failure e) {
      // The values as of the last call are saved already.
    }
  }

  private void remember(BrowserPlan plan, BrowserState reported, Instant askedAt) {
    BrowserState rotated = live.update(plan, reported);
    try {
      // The agent's script could leave a token for the next browser in whatever it can write.
      live.save(plan, rotated.filter(item -> item.isHttpOnly() || !scripts.isTainted()), askedAt);
    } catch (Failure e) {
      notes.add("A renewed session was not saved: " + Failure.describe(e));
    }
  }
}
