package securebrowser.relay;

import java.util.List;
import java.util.function.BooleanSupplier;
import securebrowser.common.Origin;

/**
 * Judges the traffic that the browser cannot hold, and that the relay therefore holds: a WebSocket,
 * and a connection that is made with no request.
 */
public interface ConnectionRules {
  /** Whether {@link #admitSocket} has a say on WebSockets to that origin. */
  boolean coversSockets(Origin to);

  /**
   * Whether a WebSocket may go on. It may wait for a person, for as long as {@code wanted} holds.
   *
   * @param targets each path and query that the connection may be for; none if that is not known
   */
  boolean admitSocket(Origin to, List<String> targets, BooleanSupplier wanted);

  /**
   * The same for any connection, before its host's name is even looked up. {@code pagesOwn} asks
   * the browser whether a page wants it by itself.
   */
  boolean admitConnection(
      Origin to, boolean webSocket, BooleanSupplier pagesOwn, BooleanSupplier wanted);
}
