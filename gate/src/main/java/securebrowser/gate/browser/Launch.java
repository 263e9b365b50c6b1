package securebrowser.gate.browser;

import securebrowser.common.Failure;
import securebrowser.common.Request;
import securebrowser.common.SafeFiles;
import securebrowser.common.Secret;
import securebrowser.gate.keeper.Keeper;
import securebrowser.gate.traffic.Checkpoint;
import securebrowser.gate.traffic.Traffic;
import securebrowser.relay.Dialer;
import securebrowser.relay.Relay;
import securebrowser.settings.Layout;

/**
 * A Chromium that starts behind its relay, with no page and no login, while the keeper reads the
 * logins.
 */
record Launch(Driver driver, Relay relay, BrowserPlan plan) {
  static Launch begin(Layout layout, BrowserPlan plan, Keeper keeper) {
    Driver driver = new Driver(layout);
    try {
      Dialer dialer = new Dialer(plan.profile(), () -> new Secret(keeper.ask(Request.GATE_PROXY)));
      Relay relay =
          SafeFiles.orFail(
              "start the network relay",
              () -> new Relay(plan.network(), dialer, layout.browserUser()));
      driver.tell("launch", StartOptions.of(plan, layout, relay.chromiumFlags()));
      return new Launch(driver, relay, plan);
    } catch (Failure e) {
      driver.close();
      throw e;
    }
  }

  /** Whether it lives, and would be launched in the same way for {@code next}. */
  boolean suits(BrowserPlan next) {
    return driver.isAlive()
        && plan.profile().equals(next.profile())
        && plan.sites().equals(next.sites());
  }

  RunningBrowser under(BrowserPlan next, Traffic traffic) {
    Checkpoint checkpoint = traffic.checkpoint(next.terms(), driver::tell);
    driver.reportTo(checkpoint);
    relay.apply(next.network());
    relay.apply(checkpoint);
    return new RunningBrowser(driver, relay, checkpoint, next);
  }

  void close() {
    driver.close();
    relay.close();
  }
}
