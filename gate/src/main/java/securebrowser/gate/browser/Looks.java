package securebrowser.gate.browser;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Looks at a page again until the report can be checked for secrets. */
final class Looks {
  private static final int FRAME_RETRIES = 2;

  private Looks() {}

  static PageReport untilUsable(
      RunningBrowser browser, Supplier<PageReport> report, CompletableFuture<Boolean> cancelled) {
    BrowserPlan plan = browser.plan();
    long deadline = System.nanoTime() + plan.profile().browser().navigationTimeout().toNanos();
    int stops = 0;
    PageReport seen = report.get();
    for (int retries = 0; !isUsable(seen, retries); retries++) {
      // A load that never ends is stopped. If the page still does not answer, it hangs.
      if (System.nanoTime() > deadline && ++stops > FRAME_RETRIES) {
        throw browser.driver.giveUp();
      }
      browser.call(stops > 0 ? "stop" : "ping", Driver.NOTHING, Duration.ZERO, cancelled);
      LockSupport.parkNanos(50_000_000);
      seen = report.get().after(seen);
    }
    return seen;
  }

  private static boolean isUsable(PageReport seen, int retries) {
    return seen.modal().isPresent()
        || seen.hasEveryFrame()
        || (seen.mainFrame().isPresent() && retries >= FRAME_RETRIES);
  }
}
