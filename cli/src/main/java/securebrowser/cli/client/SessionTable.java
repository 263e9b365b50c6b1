package securebrowser.cli.client;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import securebrowser.common.Threads;

/** Sessions by name. Each is made on first use, and closed when it is ended or has been idle. */
public final class SessionTable<S extends SessionTable.Member> {
  /** What the table needs of a session. */
  public interface Member {
    /** How long it may stay unused. */
    Duration idle();

    /** Gives up its name, before another session can take that. It must not wait. */
    default void releaseName() {}

    /** Ends its browser, which may take long. */
    void close();
  }

  /** Keeps a session from expiring until it is closed. */
  public final class Lease implements AutoCloseable {
    private final Row row;

    private Lease(Row row) {
      this.row = row;
    }

    public S session() {
      return row.session;
    }

    /** How many leases the session has, with this one. */
    public int count() {
      synchronized (SessionTable.this) {
        return row.leases;
      }
    }

    @Override
    public void close() {
      synchronized (SessionTable.this) {
        row.leases--;
        row.usedAt = System.nanoTime();
      }
    }
  }

  private final class Row {
    final S session;
    final CompletableFuture<Boolean> closed = new CompletableFuture<>();
    int leases;
    long usedAt;

    Row(S session) {
      this.session = session;
    }
  }

  private final Map<String, Row> rows = new HashMap<>();

  /** {@code maker} runs only if the name is free, while nothing else changes the table. */
  public synchronized Lease lease(String name, Supplier<S> maker) {
    Row row = rows.get(name);
    if (row == null) {
      Row made = new Row(maker.get());
      rows.put(name, made);
      Threads.start("session", () -> closeAtItsEnd(name, made));
      row = made;
    }
    row.leases++;
    return new Lease(row);
  }

  public synchronized Map<String, S> sessions() {
    Map<String, S> sessions = new HashMap<>();
    rows.forEach((name, row) -> sessions.put(name, row.session));
    return sessions;
  }

  /** The future completes once the session has closed. Empty if no session has that name. */
  public synchronized Optional<CompletableFuture<Boolean>> end(String name) {
    Row row = rows.remove(name);
    if (row == null) {
      return Optional.empty();
    }
    row.session.releaseName();
    notifyAll();
    return Optional.of(row.closed);
  }

  private void closeAtItsEnd(String name, Row row) {
    try {
      awaitEnd(name, row);
      row.session.close();
    } finally {
      row.closed.complete(true);
    }
  }

  private synchronized void awaitEnd(String name, Row row) {
    while (row.equals(rows.get(name))) {
      long unused = row.leases > 0 ? 0 : System.nanoTime() - row.usedAt;
      long left = row.session.idle().toNanos() - unused;
      if (left < 0) {
        end(name);
        return;
      }
      try {
        NANOSECONDS.timedWait(this, left + 1);
      } catch (InterruptedException e) {
        // The loop's condition tells.
      }
    }
  }
}
