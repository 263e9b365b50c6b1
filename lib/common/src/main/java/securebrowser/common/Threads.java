package securebrowser.common;

import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** Background threads, none of which keeps the process alive. */
public final class Threads {
  private Threads() {}

  public static Thread start(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    // The default handler would print a library's message, which may quote a secret.
    thread.setUncaughtExceptionHandler(
        (t, e) -> System.err.println(e.getClass().getSimpleName() + " in thread " + name));
    thread.start();
    return thread;
  }

  public static <T> Future<T> submit(String name, Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    start(name, task);
    return task;
  }
}
