package securebrowser.relay;

import java.util.List;
import java.util.Optional;
import securebrowser.common.Origin;

/** A browser's way to the network. {@link Relay} describes each method. */
public interface Egress extends AutoCloseable {
  List<String> chromiumFlags();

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
