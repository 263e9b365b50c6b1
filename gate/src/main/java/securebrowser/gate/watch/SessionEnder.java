package securebrowser.gate.watch;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.util.concurrent.locks.LockSupport;
import securebrowser.common.SafeFiles;
import securebrowser.config.Layout;

/** Carries out a person's End. It kills a gate, which other sessions share, only if that hangs. */
record SessionEnder(Layout layout) {
  private static final long RETRY_MILLIS = 200;

  /** Returns what the person is told. */
  String end(RunningSession running) {
    try {
      SafeFiles.openPrivate(running.endMark(layout)).close();
    } catch (IOException e) {
      // A gate that answers does not need it.
    }
    // A session that is just starting has no socket yet.
    long limit = System.nanoTime() + SECONDS.toNanos(GateLine.ANSWER_SECONDS);
    while (!confirmsEnd(running) && RunningSession.list(layout).contains(running)) {
      if (System.nanoTime() - limit >= 0) {
        ProcessHandle.of(running.pid()).ifPresent(ProcessHandle::destroyForcibly);
        return "Session "
            + running.session()
            + " did not answer, so its gate was ended too. The gate's other sessions go on without their tabs.";
      }
      LockSupport.parkNanos(MILLISECONDS.toNanos(RETRY_MILLIS));
    }
    return "Session " + running.session() + " has ended.";
  }

  private boolean confirmsEnd(RunningSession running) {
    WatchRequest end = WatchRequest.of(WatchRequest.Ask.END);
    return GateLine.askOnce(running.socket(layout), end, Boolean.class).isPresent();
  }
}
