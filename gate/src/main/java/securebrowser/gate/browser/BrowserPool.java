package securebrowser.gate.browser;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import securebrowser.common.Failure;
import securebrowser.common.Threads;
import securebrowser.gate.keeper.Keeper;

/**
 * The browser that a gate's sessions share, and one spare context for the next of them. A browser
 * whose launch options are outdated ends with its last session. Any thread may call.
 */
public final class BrowserPool {
  /** What a context is opened with. The plan has no login. */
  private record Recipe(Engine engine, BrowserPlan plan, Keeper keeper) {}

  private record Shared(DriverProcess process, Object launchOptions, Duration idle) {}

  private final List<DriverProcess> processes = new ArrayList<>();
  private @Nullable Shared shared;
  private @Nullable StartingBrowser spare;
  private @Nullable Recipe nextSpare;
  private long lastUsed;
  private boolean closed;

  /**
   * Starts and ends what is due. It waits for neither.
   *
   * @param quiet whether no call is running in the gate
   */
  public synchronized void tend(boolean quiet) {
    processes.removeIf(DriverProcess::hasEnded);
    if (shared == null) {
      return;
    }
    DriverProcess process = shared.process();
    if (process.lineCount() > (spare == null ? 0 : 1)) {
      lastUsed = System.nanoTime();
    }
    if (!process.takesSessions() || System.nanoTime() - lastUsed > shared.idle().toNanos()) {
      retire();
    } else if (quiet && spare == null && nextSpare != null) {
      Recipe recipe = nextSpare;
      nextSpare = null;
      Threads.start("spare", () -> openSpare(recipe, process));
    }
  }

  /** Ends every browser, and waits a moment for that. */
  public void close() {
    List<DriverProcess> all;
    synchronized (this) {
      closed = true;
      all = List.copyOf(processes);
      retire();
    }
    all.forEach(DriverProcess::end);
    all.forEach(DriverProcess::awaitExit);
  }

  /** A context for that plan, with no login yet. The browser is launched if need be. */
  StartingBrowser take(Engine engine, BrowserPlan plan, Keeper keeper) {
    Object launchOptions = engine.launchOptions(plan);
    Driver line;
    synchronized (this) {
      requireOpen();
      Optional<StartingBrowser> ready = takeSpare(engine, plan, launchOptions);
      if (engine.sharesItsBrowser()) {
        DriverProcess process = sharedFor(engine, launchOptions, plan);
        nextSpare = plan.needsKeeper() ? null : new Recipe(engine, plan.withoutLogins(), keeper);
        if (ready.isPresent()) {
          return ready.get();
        }
        line = process.openLine();
      } else {
        DriverProcess own = start(engine);
        line = own.openLine();
        own.retire();
      }
    }
    return StartingBrowser.begin(line, engine, plan, keeper);
  }

  /** A line to the shared browser, for a context that is no session's. */
  synchronized Driver openLine(Engine engine, BrowserPlan plan) {
    requireOpen();
    return sharedFor(engine, engine.launchOptions(plan), plan).openLine();
  }

  private void requireOpen() {
    if (closed) {
      throw new Failure("the gate is ending; try again");
    }
  }

  private Optional<StartingBrowser> takeSpare(Engine engine, BrowserPlan plan, Object options) {
    if (spare != null && !(isShared(options) && spare.suits(engine, plan))) {
      dropSpare();
    }
    Optional<StartingBrowser> taken = Optional.ofNullable(spare);
    spare = null;
    return taken;
  }

  private boolean isShared(Object launchOptions) {
    return shared != null
        && shared.process().takesSessions()
        && shared.launchOptions().equals(launchOptions);
  }

  private DriverProcess sharedFor(Engine engine, Object launchOptions, BrowserPlan plan) {
    if (!isShared(launchOptions)) {
      retire();
    }
    DriverProcess process = shared == null ? start(engine) : shared.process();
    shared = new Shared(process, launchOptions, plan.profile().browser().idle());
    lastUsed = System.nanoTime();
    return process;
  }

  private DriverProcess start(Engine engine) {
    DriverProcess process = new DriverProcess(engine);
    processes.add(process);
    return process;
  }

  private void openSpare(Recipe recipe, DriverProcess process) {
    try {
      keepSpare(
          StartingBrowser.begin(
              process.openLine(), recipe.engine(), recipe.plan(), recipe.keeper()),
          process);
    } catch (Failure e) {
      // The next session opens its own context, and tells its agent what fails.
    }
  }

  private synchronized void keepSpare(StartingBrowser opened, DriverProcess process) {
    if (spare == null && shared != null && shared.process() == process) {
      spare = opened;
    } else {
      opened.close();
    }
  }

  private void dropSpare() {
    Optional.ofNullable(spare).ifPresent(StartingBrowser::close);
    spare = null;
  }

  private void retire() {
    Optional.ofNullable(shared).map(Shared::process).ifPresent(DriverProcess::retire);
    dropSpare();
    shared = null;
    nextSpare = null;
  }
}
