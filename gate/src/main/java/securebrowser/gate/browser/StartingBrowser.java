package securebrowser.gate.browser;

import securebrowser.common.Failure;
import securebrowser.gate.keeper.Keeper;
import securebrowser.gate.policy.ToolError;
import securebrowser.gate.traffic.Checkpoint;
import securebrowser.gate.traffic.Traffic;
import securebrowser.gate.traffic.TrafficPolicy;
import securebrowser.relay.Egress;

/** A context that opens behind its own relay, with a blank tab and no login. */
record StartingBrowser(Driver driver, Egress egress, Engine engine, BrowserPlan plan) {
  static StartingBrowser begin(Driver driver, Engine engine, BrowserPlan plan, Keeper keeper) {
    return begin(driver, engine, plan, keeper, plan.policy().reach());
  }

  /** {@code held} says which of its requests wait for the gate's answer. */
  static StartingBrowser begin(
      Driver driver, Engine engine, BrowserPlan plan, Keeper keeper, TrafficPolicy.Reach held) {
    try {
      Egress egress = engine.egress(plan, keeper);
      driver.whenClosed(egress::cut);
      // The relay keeps its ports while the context lives, or anyone could listen in its place.
      driver.whenGone(egress::close);
      driver.tell("open", engine.openOptions(plan, egress, held));
      return new StartingBrowser(driver, egress, engine, plan);
    } catch (Failure e) {
      driver.close();
      throw e;
    }
  }

  /** Whether it lives, and would be opened in the same way for {@code next}. */
  boolean suits(Engine wanted, BrowserPlan next) {
    return driver.isAlive()
        && engine.equals(wanted)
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

  /** Stops its traffic, and fails every call to it from now on. It waits for nothing. */
  void cutOff(ToolError reason) {
    egress.cut();
    driver.interrupt(reason);
  }

  void close() {
    driver.close();
  }
}
