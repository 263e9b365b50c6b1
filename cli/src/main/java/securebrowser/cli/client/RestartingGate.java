package securebrowser.cli.client;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import securebrowser.common.Failure;

/**
 * The connection of a session that lasts. It starts on first use, and again if its launcher has
 * died or hung, or a person has ended it.
 */
public final class RestartingGate implements AutoCloseable {
  private final Transport route;
  private final List<String> arguments;
  private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
  private String title;
  private volatile @Nullable GateClient client;

  /** The parameters are those of {@link GateClient#start}. */
  public RestartingGate(Transport route, List<String> arguments, String title) {
    this.route = route;
    this.arguments = arguments;
    this.title = title;
  }

  /** A start is given up when {@code cancelled} completes, or this is closed. */
  public synchronized GateConnection connect(CompletableFuture<Boolean> cancelled) {
    if (closed.isDone()) {
      throw new Failure("this session has ended; start a new one");
    }
    GateClient running = client;
    if (running == null || !running.isAlive()) {
      running =
          GateClient.start(route, arguments, title, cancelled.applyToEither(closed, any -> true));
      client = running;
    }
    return running;
  }

  /** The last connection that was started, which may have ended. This starts none. */
  public Optional<GateConnection> latest() {
    return Optional.ofNullable(client);
  }

  /** Whether the last connection has said that its session was ended. */
  public boolean wasEnded() {
    return Optional.ofNullable(client).filter(GateClient::wasEnded).isPresent();
  }

  /** Asks the gate whether a person has the browser. */
  public boolean isTakenOver() {
    return Optional.ofNullable(client).filter(GateClient::isTakenOver).isPresent();
  }

  public synchronized void rename(String newTitle) {
    if (!newTitle.equals(title)) {
      title = newTitle;
      latest().ifPresent(running -> running.greeted(newTitle));
    }
  }

  @Override
  public void close() {
    closed.complete(true); // Before the lock, which a start holds.
    synchronized (this) {
      latest().ifPresent(GateConnection::close);
    }
  }
}
