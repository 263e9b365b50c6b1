package securebrowser.relay;

import java.util.List;
import java.util.function.BooleanSupplier;
import securebrowser.common.Origin;

/**
 * Judges WebSockets by their path. The browser cannot hold one as it holds other requests, so the
 * relay does.
 */
public interface SocketRules {
  boolean cover(Origin to);

  /**
   * Whether a connection may go on. It may wait for a person, for as long as {@code wanted} holds.
   *
   * @param targets each path and query that the connection may be for; none if that is not known
   */
  boolean admit(Origin to, List<String> targets, BooleanSupplier wanted);
}
