package securebrowser.gate.browser;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import securebrowser.common.Failure;
import securebrowser.common.Origin;
import securebrowser.config.browser.Profile;
import securebrowser.gate.keeper.Keeper;
import securebrowser.gate.traffic.Traffic;
import securebrowser.gate.traffic.TrafficPolicy;
import securebrowser.relay.ConnectionRules;
import securebrowser.relay.Egress;
import securebrowser.relay.NetworkPolicy;

/** Starts fake drivers, and stands in for the relay of the newest one. */
public final class FakeEngine implements Engine, Egress {
  /** Whether the browser has loaded an origin that could read a login's cookies. */
  boolean hasLeak;

  /** Whether the browser's traffic has been stopped. */
  boolean isCut;

  private final Supplier<FakeDriver> drivers;

  FakeEngine(Supplier<FakeDriver> drivers) {
    this.drivers = drivers;
  }

  /** A browser on this driver, joined to its checkpoint as in a gate. */
  public static RunningBrowser start(FakeDriver driver, BrowserPlan plan, Traffic traffic) {
    return new BrowserPool()
        .take(new FakeEngine(() -> driver), plan, new FakeKeeper())
        .under(plan, traffic);
  }

  /** Gives the browser new settings, as the gate's watch does. */
  public static void adopt(RunningBrowser browser, BrowserPlan next) {
    browser.adopt(next);
  }

  public static void close(RunningBrowser browser) {
    browser.close();
  }

  /** Returns once the driver has answered, even if the browser has been cut off. */
  public static void ping(RunningBrowser browser) {
    browser.driver.callLast("ping", Driver.NOTHING, Duration.ofMinutes(1));
  }

  @Override
  public Process startDriver() {
    hasLeak = false;
    isCut = false;
    return drivers.get();
  }

  @Override
  public boolean sharesItsBrowser() {
    return false;
  }

  @Override
  public Object launchOptions(BrowserPlan plan) {
    return Driver.NOTHING;
  }

  @Override
  public Object openOptions(BrowserPlan plan, Egress egress, TrafficPolicy.Reach held) {
    return Driver.NOTHING;
  }

  @Override
  public Egress egress(BrowserPlan plan, Keeper keeper) {
    return this;
  }

  @Override
  public boolean hasReachedALeakOf(NetworkPolicy next) {
    return hasLeak;
  }

  @Override
  public void cut() {
    isCut = true;
  }

  @Override
  public Failure startFailure(String message) {
    return new Failure(message);
  }

  @Override
  public Optional<String> notice() {
    return Optional.empty();
  }

  @Override
  public Optional<Route> route() {
    return Optional.empty();
  }

  @Override
  public Optional<String> remoteRefusal(Origin origin) {
    return Optional.empty();
  }

  @Override
  public Optional<String> whyUnreached(Origin origin) {
    return Optional.empty();
  }

  @Override
  public List<String> takeLocalRefusals() {
    return List.of();
  }

  @Override
  public void requireFit(Profile profile) {}

  @Override
  public void requireAble(String tool, JsonNode arguments) {}

  @Override
  public void apply(NetworkPolicy next) {}

  @Override
  public void apply(ConnectionRules next) {}

  @Override
  public void close() {}
}
