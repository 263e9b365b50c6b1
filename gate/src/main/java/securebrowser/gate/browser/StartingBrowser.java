package securebrowser.gate.browser;

import securebrowser.common.Failure;
import securebrowser.gate.keeper.Keeper;
import securebrowser.gate.traffic.Checkpoint;
import securebrowser.gate.traffic.Traffic;
import securebrowser.relay.Egress;

/**
 * A browser that starts behind its relay, with no page and no login, while the keeper reads the
 * logins.
 */
record StartingBrowser(Driver driver, Egress egress, BrowserPlan plan) {
  static StartingBrowser begin(Engine engine, BrowserPlan plan, Keeper keeper) {
    Driver driver = new Driver(engine);
    try {
      Egress egress = engine.egress(plan, keeper);
      driver.tell("launch", engine.startOptions(plan, egress));
      return new StartingBrowser(driver, egress, plan);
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
    Checkpoint checkpoint = traffic.checkpoint(next.policy(), driver::tell);
    driver.reportTo(checkpoint);
    egress.apply(next.network());
    egress.apply(checkpoint.connections());
    return new RunningBrowser(driver, egress, checkpoint, next);
  }

  void close() {
    driver.close();
    egress.close();
  }
}
