package securebrowser.gate.browser;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import securebrowser.common.Threads;

/**
 * Saves a token when it rotates, and passes on another browser's, whether or not a call runs. It
 * sleeps until it is told of a reason, and no method but its own thread's waits.
 */
final class RotationWatch {
  // A token can also come through a WebSocket, of which the driver says nothing.
  private static final long UNASKED_NANOS = MILLISECONDS.toNanos(2000);
  private static final int PAUSE_MILLIS = 20;
  private static final int MAX_PAUSE_MILLIS = 400;

  private final RunningBrowser browser;
  private final HeldLogins logins;
  private final BooleanSupplier inCall;
  private final Semaphore news = new Semaphore(0);
  private final AtomicBoolean responded = new AtomicBoolean();
  private final AtomicBoolean savedChanged = new AtomicBoolean();
  private long lastRead = System.nanoTime();

  RotationWatch(RunningBrowser browser, HeldLogins logins, BooleanSupplier inCall) {
    this.browser = browser;
    this.logins = logins;
    this.inCall = inCall;
  }

  /** It ends with the browser. */
  void start() {
    browser.driver.whenClosed(this::wake);
    Threads.start("rotations", this::watch);
  }

  /** A page has had a response, which may have brought a token. */
  void responded() {
    responded.set(true);
    wake();
  }

  void savedLoginsChanged() {
    savedChanged.set(true);
    wake();
  }

  /** After a call, which may have brought the browser its first login. */
  void wake() {
    news.release();
  }

  private void watch() {
    try {
      for (sleep(); browser.driver.isAlive(); sleep()) {
        LockSupport.parkNanos(Math.min(round(), MILLISECONDS.toNanos(MAX_PAUSE_MILLIS)));
      }
    } catch (InterruptedException e) {
      // The gate is ending.
    }
  }

  private void sleep() throws InterruptedException {
    if (browser.plan().saved().signIns().isEmpty()) {
      news.acquire();
    } else if (!news.tryAcquire(lastRead + UNASKED_NANOS - System.nanoTime(), NANOSECONDS)) {
      responded.set(true);
    }
    news.drainPermits();
  }

  /** Returns how long to pause, since a large store must not keep its page busy. */
  private long round() {
    long began = System.nanoTime();
    boolean follow = savedChanged.getAndSet(false);
    try {
      if (responded.getAndSet(false) || began - lastRead >= UNASKED_NANOS) {
        lastRead = began;
        logins.sync(false);
      } else if (follow) {
        logins.follow();
      }
      // During a call, it is not yet known whether the page has signed the browser out.
      if (!inCall.getAsBoolean()) {
        logins.claimRotated();
      }
      return MILLISECONDS.toNanos(PAUSE_MILLIS) + System.nanoTime() - began;
    } catch (RuntimeException | OutOfMemoryError e) {
      // The timer tries again, and the end of the next call reports what fails.
      return Long.MAX_VALUE;
    }
  }
}
