package securebrowser.relay;

import java.util.List;
import java.util.Optional;
import securebrowser.common.Origin;

/** A browser's way to the network. {@link Relay} describes each method. */
public interface Egress extends AutoCloseable {
  /**
   * How a context finds its relay.
   *
   * @param proxy in the form of Chromium's proxy rules
   * @param port that of the {@link BrowserLine}
   */
  record Route(String proxy, int port) {}

  Optional<Route> route();

  void apply(NetworkPolicy next);

  void apply(ConnectionRules next);

  boolean hasReachedALeakOf(NetworkPolicy next);

  Optional<String> remoteRefusal(Origin origin);

  Optional<String> whyUnreached(Origin origin);

  List<String> takeLocalRefusals();

  void cut();

  @Override
  void close();
}
