package securebrowser.gate.browser;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import securebrowser.common.Failure;
import securebrowser.common.Origin;
import securebrowser.common.config.Config;
import securebrowser.common.config.Layout;
import securebrowser.browser.Profile;
import securebrowser.common.config.Site;
import securebrowser.common.json.Json;
import securebrowser.relay.Dialer;
import securebrowser.relay.Relay;
import securebrowser.common.os.SafeFiles;
import securebrowser.common.state.BrowserState;
import securebrowser.common.state.SavedLogins;
import securebrowser.keeper.logins.LoginFiles;
import securebrowser.common.state.StateItem;
import securebrowser.gate.mask.KnownSecrets;
import securebrowser.gate.mask.Masker;
import securebrowser.gate.policy.ScriptGuard;
import securebrowser.gate.policy.ToolError;
import securebrowser.keeper.store.Stores;

/**
 * One client's browser: started late, replaced when a login or a setting changes, and closed when
 * idle. The gate's lock guards it, except for {@link #server}, which a watcher also reads.
 */
public final class AgentBrowser {
  private static final Duration GRACE = Duration.ofSeconds(15);
  private static final Duration LAST_LOOK = Duration.ofSeconds(1);
  private static final int FRAME_RETRIES = 2;

  private final Config config;
  private final Layout layout;
  private final KnownSecrets secrets = new KnownSecrets();
  private final List<String> notes = new ArrayList<>();
  private volatile BrowserPlan setup;
  private volatile @Nullable Driver server;
  private @Nullable Relay egress;
  private String stamp = "";
  private BrowserState live = BrowserState.EMPTY;
  private List<Json> tabs = List.of();

  public AgentBrowser(Config config, Profile profile) {
    this.config = config;
    this.layout = config.layout();
    this.setup = new BrowserPlan(profile, List.of(), SavedLogins.NOTHING);
  }

  /** Returns a running browser that has the newest logins and settings. */
  public Driver open(Profile profile) {
    refresh(profile);
    return running().orElseGet(this::start);
  }

  /** Ends the browser if a login, a logout or a setting has outdated it. */
  public void refresh(Profile profile) {
    List<Site> sites = config.sites().of(profile.name());
    String now = LoginFiles.of(layout, profile.name()).stamp();
    if (!now.equals(stamp) || !profile.equals(setup.profile()) || !sites.equals(setup.sites())) {
      BrowserPlan next = BrowserPlan.load(profile, sites, layout);
      if (!setup.stillServes(next, live)) {
        close();
      }
      setup = next;
      stamp = now;
    }
  }

  public Optional<Driver> running() {
    return Optional.ofNullable(server).filter(Driver::isAlive);
  }

  public BrowserPlan setup() {
    return setup;
  }

  public Masker masker() {
    return secrets.masker();
  }

  public ScriptGuard scriptGuard() {
    return new ScriptGuard(setup.sites(), setup.saved(), live);
  }

  /** For what a page sends, where its script holds the login: hides all that script can read. */
  public Optional<Masker> requestMasker() {
    return scriptGuard().guardsAnything()
        ? Optional.of(KnownSecrets.ofEverything(live.filter(item -> !item.isHttpOnly())))
        : Optional.empty();
  }

  /** The longest that the server may take over a call which does not wait on purpose. */
  public Duration limit() {
    return setup
        .profile()
        .browser()
        .navigationTimeout()
        .plus(setup.profile().browser().actionTimeout())
        .plus(GRACE);
  }

  /** What the client should hear of with the next reply. */
  public List<String> takeNotes() {
    List<String> taken = List.copyOf(notes);
    notes.clear();
    return taken;
  }

  /** Looks at the page, and learns every secret in it and in the session. */
  public PageReport observe(Driver browser, Json wanted, CompletableFuture<Boolean> cancelled) {
    Json options = setup.stateOptions();
    wanted.members().forEach(options::put);
    long deadline = System.nanoTime() + setup.profile().browser().navigationTimeout().toNanos();
    Json events = Json.array();
    Json downloads = Json.array();
    int stops = 0;
    for (int attempt = 0; ; attempt++) {
      Instant askedAt = Instant.now();
      // Not cancellable: the server reports each change once, so no report may be dropped.
      PageReport seen = new PageReport(browser.call("observe", options, limit()));
      remember(seen.json().get("state"), askedAt);
      seen.json().get("events").items().forEach(events::add);
      seen.json().get("events").items().forEach(this::learn);
      seen.json().get("downloads").get("finished").items().forEach(downloads::add);
      boolean loaded = seen.json().get("frames").get(0).isPresent();
      if (seen.hasModal()
          || (loaded
              && (attempt >= FRAME_RETRIES || seen.frames().stream().allMatch(Json::isPresent)))) {
        secrets.inspect(seen.frames());
        tabs = seen.tabs();
        seen.json().put("events", events).get("downloads").put("finished", downloads);
        return seen;
      }
      // A load that never ends is stopped. If the page still does not answer, it hangs.
      if (System.nanoTime() > deadline && ++stops > FRAME_RETRIES) {
        throw browser.giveUp();
      }
      browser.call(stops > 0 ? "stop" : "ping", Json.object(), limit(), cancelled);
      LockSupport.parkNanos(50_000_000);
    }
  }

  /** Saves what rotated and ends the browser. Its tabs come back with the next call. */
  public void close() {
    try {
      Instant askedAt = Instant.now();
      running()
          .ifPresent(
              browser -> remember(browser.call("state", setup.stateOptions(), LAST_LOOK), askedAt));
    } catch (Failure e) {
      // The values as of the last call are saved already.
    }
    tabs = server != null && server.wasHung() ? List.of() : tabs;
    Optional.ofNullable(server).ifPresent(Driver::close);
    Optional.ofNullable(egress).ifPresent(Relay::close);
    server = null;
  }

  public void forgetTabs() {
    tabs = List.of();
  }

  private Driver start() {
    close();
    setup = BrowserPlan.load(setup.profile(), setup.sites(), layout);
    live = setup.saved().state();
    secrets.pin(live);
    Driver started = new Driver(layout);
    server = started;
    try {
      Relay relay =
          SafeFiles.orFail(
              "start the network relay",
              () ->
                  new Relay(
                      setup.network(),
                      new Dialer(setup.profile(), new Stores(layout)::read),
                      layout.browserUser()));
      egress = relay;
      started.call("start", setup.startOptions(layout, relay.chromiumFlags()), limit());
      reopenTabs(started);
      return started;
    } catch (Failure e) {
      started.close();
      throw new ToolError(ToolError.Code.BROWSER_FAILED, Failure.describe(e));
    }
  }

  private void reopenTabs(Driver browser) {
    List<Json> web =
        tabs.stream()
            .filter(
                tab ->
                    !tab.get("isolated").isTrue()
                        && Origin.ofUrl(tab.get("url").asString("")).isPresent())
            .limit(setup.profile().browser().maxTabs())
            .toList();
    tabs = List.of();
    if (!web.isEmpty()) {
      browser.call(
          "reopen",
          Json.object()
              .put("urls", Json.array(web.stream().map(tab -> tab.get("url")).toList()))
              .put(
                  "current",
                  IntStream.range(0, web.size())
                      .filter(i -> web.get(i).get("current").isTrue())
                      .findFirst()
                      .orElse(0))
              .put("timeout", setup.profile().browser().navigationTimeout().toMillis()),
          limit());
      notes.add(
          "The browser was restarted and its tabs were reopened by URL; earlier refs are void.");
    }
  }

  private void remember(Json reported, Instant askedAt) {
    if (reported.isPresent()) {
      BrowserState now = BrowserState.parse(reported).filter(setup::concerns);
      BrowserState changed = now.changedSince(live);
      // Storage is reported only for open tabs, so only a missing cookie is known to be gone.
      live =
          live.filter(
                  item ->
                      item.kind() != StateItem.Kind.COOKIE
                          && setup.saved().state().keys().contains(item.key()))
              .with(now);
      secrets.pin(live.filter(item -> setup.saved().state().keys().contains(item.key())));
      changed.items().forEach(item -> secrets.learn(item.name(), item.value(), item.isHttpOnly()));
      try {
        LoginFiles.of(layout, setup.profile().name()).rotate(setup.saved(), changed, askedAt);
      } catch (Failure e) {
        notes.add("A renewed session was not saved: " + Failure.describe(e));
      }
    }
  }

  private void learn(Json event) {
    String value = event.get("value").asString("");
    if (Origin.ofUrl(event.get("url").asString(""))
        .filter(origin -> setup.sites().stream().anyMatch(site -> site.origins().contains(origin)))
        .isEmpty()) {
      return;
    }
    if (event.get("kind").asString().equals("authorization")) {
      secrets.learn("authorization", Json.of(value.substring(value.indexOf(' ') + 1)), true);
    } else if (event.get("kind").asString().equals("cookie")) {
      String[] pair = value.split(";", 2)[0].split("=", 2);
      secrets.learn(
          pair[0].strip(),
          Json.of(pair[pair.length - 1].strip()),
          value.toLowerCase(Locale.ROOT).contains("httponly"));
    }
  }
}
