package securebrowser.gate.browser;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import securebrowser.common.Origin;
import securebrowser.common.SavedLogins;
import securebrowser.config.Site;
import securebrowser.config.Urls;
import securebrowser.config.browser.Profile;
import securebrowser.gate.mask.PageText;
import securebrowser.gate.policy.ToolError;
import securebrowser.gate.traffic.Checkpoint;
import securebrowser.gate.traffic.TrafficPolicy;
import securebrowser.relay.Egress;

/**
 * One session's part of a browser: its line to the driver, its relay, its checkpoint and its plan.
 * Any thread may call it, or cut it off.
 */
public final class RunningBrowser {
  private static final Duration PEEK = Duration.ofSeconds(4);

  final Driver driver;
  final Checkpoint checkpoint;
  final LastTree tree = new LastTree();
  private final Egress egress;
  private volatile BrowserPlan plan;

  RunningBrowser(Driver driver, Egress egress, Checkpoint checkpoint, BrowserPlan plan) {
    this.checkpoint = checkpoint;
    this.driver = driver;
    this.egress = egress;
    this.plan = plan;
  }

  public BrowserPlan plan() {
    return plan;
  }

  /** A call that cannot be cancelled, for what the driver tells only once or must clean up. */
  public Answer call(String method, Object params) {
    return driver.call(method, params, plan.limit());
  }

  /** {@code waits} is how long the call may take on purpose. */
  public Answer call(
      String method, Object params, Duration waits, CompletableFuture<Boolean> cancelled) {
    return driver.call(method, params, plan.limit().plus(waits), cancelled);
  }

  /** For a watcher, whose calls must never end the browser. */
  public Optional<Answer> peek(String method, Object params) {
    return driver.peek(method, params, PEEK);
  }

  /** The latest snapshot, if it is of the page that was last seen. It is for the session's turn. */
  public List<Node> lastTree() {
    return tree.ofCurrentPage();
  }

  public Checkpoint checkpoint() {
    return checkpoint;
  }

  /** Why the browser may not connect there, as far as that is known before it tries. */
  public Optional<String> refusal(Origin origin) {
    return plan.network().refusal(origin, false).or(() -> egress.remoteRefusal(origin));
  }

  /** Whether the current tab's next page waits for a person. */
  public boolean loadIsHeld() {
    return checkpoint.holdsAny() && call("loadIsHeld", Driver.NOTHING).as(Boolean.class);
  }

  /** Why it was cut off, if it was. */
  public Optional<ToolError> interruption() {
    return driver.interruption();
  }

  /** Why the latest connection for this URL failed, in our own words. */
  public Optional<PageText> whyUnreached(PageText url) {
    return Urls.originOf(url.unmasked()).flatMap(egress::whyUnreached).map(PageText::of);
  }

  public boolean refuses(PageText url) {
    return Urls.originOf(url.unmasked()).flatMap(this::refusal).isPresent();
  }

  /** Sends a call that has no result, and does not wait for it. */
  public void tell(String method, Object params) {
    driver.tell(method, params);
  }

  /** Why pages were kept from local addresses since the last call. A page chose each host name. */
  public List<PageText> takeLocalRefusals() {
    return egress.takeLocalRefusals().stream().map(PageText::of).toList();
  }

  /** Before the logins are written, so that the relay guards their cookies from the start. */
  synchronized void adopt(SavedLogins held) {
    adopt(plan.profile(), plan.sites(), held);
  }

  /** A site whose login it holds stays, so that the site's removal is seen as a withdrawal. */
  synchronized void adopt(Profile profile, List<Site> sites, SavedLogins held) {
    Stream<Site> removed =
        plan.sites().stream()
            .filter(site -> held.signIn(site.name()).isPresent())
            .filter(site -> sites.stream().noneMatch(now -> now.name().equals(site.name())));
    plan = new BrowserPlan(profile, Stream.concat(sites.stream(), removed).toList(), held);
    egress.apply(plan.network());
    TrafficPolicy before = checkpoint.policy();
    if (!checkpoint.adopt(plan.policy())) {
      cutOff(ToolError.withdrawn("a site has been given rules"));
    } else if (!checkpoint.policy().allowAsMuchAs(before)) {
      egress.apply(checkpoint.connections());
    }
  }

  /** For settings that withdraw nothing. */
  synchronized void adopt(BrowserPlan next) {
    Profile profile = plan.profile().withRulesOf(next.profile());
    if (!next.sites().equals(plan.sites()) || !profile.equals(plan.profile())) {
      adopt(profile, next.sites(), plan.saved());
    }
  }

  /** Whether one of its pages has come from an origin that could read a cookie of that plan. */
  boolean hasReachedALeakOf(BrowserPlan next) {
    return egress.hasReachedALeakOf(next.network());
  }

  /** Stops its traffic, and fails every call to it from now on. It waits for nothing. */
  public void cutOff(ToolError reason) {
    egress.cut();
    driver.interrupt(reason);
    checkpoint.close();
  }

  /** Stops its traffic, which an owner that is about to close it does first. */
  void disconnect() {
    egress.cut();
  }

  void close() {
    driver.close();
  }
}
