package securebrowser.cli.client;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import securebrowser.common.Failure;

/**
 * The connection of a session that lasts. It starts on first use, and again if its launcher has
 * died or hung, or a person has ended it.
 */
public final class RestartingGate implements AutoCloseable {
  private final Transport route;
  private final List<String> arguments;
  private String title;
  private boolean closed;
  private volatile @Nullable GateClient client;

  /** The parameters are those of {@link GateClient#start}. */
  public RestartingGate(Transport route, List<String> arguments, String title) {
    this.route = route;
    this.arguments = arguments;
    this.title = title;
  }

  public synchronized GateConnection connect() {
    if (closed) {
      throw new Failure("this session has ended; start a new one");
    }
    GateClient running = client;
    if (running == null || !running.isAlive()) {
      running = GateClient.start(route, arguments, title);
      client = running;
    }
    return running;
  }

  /** The last connection that was started, which may have ended. This starts none. */
  public Optional<GateConnection> latest() {
    return Optional.ofNullable(client);
  }

  public synchronized void rename(String newTitle) {
    if (!newTitle.equals(title)) {
      title = newTitle;
      latest().ifPresent(running -> running.greeted(newTitle));
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    latest().ifPresent(GateConnection::close);
  }
}
