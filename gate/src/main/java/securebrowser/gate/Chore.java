package securebrowser.gate;

import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import securebrowser.common.Threads;

/** Work that comes up again and again, and must not hold up the thread that finds it due. */
final class Chore {
  private final String name;
  private final AtomicBoolean running = new AtomicBoolean();

  Chore(String name) {
    this.name = name;
  }

  /** Starts a thread. {@code afterwards} runs however its work ends, even by an {@link Error}. */
  static void startThen(String name, Callable<?> work, Runnable afterwards) {
    Threads.start(
        name,
        () -> {
          try {
            work.call();
          } catch (Exception e) {
            // Its message could quote a secret, and what follows is the same for every cause.
          } finally {
            afterwards.run();
          }
        });
  }

  /** Does nothing while the last run goes on. */
  void start(Runnable work) {
    if (!running.getAndSet(true)) {
      try {
        startThen(name, Executors.callable(work), () -> running.set(false));
      } catch (OutOfMemoryError noThread) {
        running.set(false);
        throw noThread;
      }
    }
  }
}
