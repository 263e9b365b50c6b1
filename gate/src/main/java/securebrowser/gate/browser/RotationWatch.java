package securebrowser.gate.browser;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import securebrowser.common.SignIn;
import securebrowser.common.Threads;

/** Saves a token when it rotates, and passes on another browser's, whether or not a call runs. */
record RotationWatch(RunningBrowser browser, HeldLogins logins, BooleanSupplier inCall) {
  private static final int USUAL_MILLIS = 400;
  private static final int SHARED_MILLIS = 40;
  private static final int PAUSE_MILLIS = 20;
  // A token can also come through a WebSocket, which does not wake the driver.
  private static final int MAX_QUIET_ROUNDS = 5;

  private record Await(int millis) {}

  /** It ends with the browser. */
  void start() {
    Threads.start("rotations", this::watch);
  }

  private void watch() {
    for (int quiet = 0; browser.driver.isAlive(); ) {
      long pause = MILLISECONDS.toNanos(PAUSE_MILLIS);
      try {
        Await await = new Await(sharesARotatingLogin() ? SHARED_MILLIS : USUAL_MILLIS);
        quiet = browser.call("state.await", await).as(Boolean.class) ? 0 : quiet + 1;
        long began = System.nanoTime();
        if (quiet % MAX_QUIET_ROUNDS == 0) {
          logins.sync(false);
        } else {
          logins.follow();
        }
        // During a call, it is not yet known whether the page has signed the browser out.
        if (!inCall.getAsBoolean()) {
          logins.claimRotated();
        }
        // A large store must not keep its page busy.
        pause += System.nanoTime() - began;
      } catch (RuntimeException | OutOfMemoryError e) {
        // The end of the next call tries again, and reports what fails.
        pause = MILLISECONDS.toNanos(USUAL_MILLIS);
      }
      LockSupport.parkNanos(Math.min(pause, MILLISECONDS.toNanos(USUAL_MILLIS)));
    }
  }

  private boolean sharesARotatingLogin() {
    return browser.plan().saved().signIns().values().stream()
        .anyMatch(login -> login.flags().contains(SignIn.Flag.ROTATES) && !login.servesOne());
  }
}
