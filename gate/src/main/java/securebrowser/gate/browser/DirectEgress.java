package securebrowser.gate.browser;

import java.util.List;
import java.util.Optional;
import securebrowser.common.Origin;
import securebrowser.relay.ConnectionRules;
import securebrowser.relay.Egress;
import securebrowser.relay.NetworkPolicy;

/**
 * A signed-out browser makes its own connections. It has no cookie to guard, and {@link
 * SignedOutEngine} admits no profile that has a rule to apply.
 */
final class DirectEgress implements Egress {
  @Override
  public Optional<Route> route() {
    return Optional.empty();
  }

  @Override
  public void apply(NetworkPolicy next) {}

  @Override
  public void apply(ConnectionRules next) {}

  @Override
  public boolean hasReachedALeakOf(NetworkPolicy next) {
    return true; // Unknown, so no login could ever enter.
  }

  @Override
  public Optional<String> remoteRefusal(Origin origin) {
    return Optional.empty();
  }

  @Override
  public Optional<String> whyUnreached(Origin origin) {
    return Optional.empty();
  }

  @Override
  public List<String> takeLocalRefusals() {
    return List.of();
  }

  @Override
  public void cut() {}

  @Override
  public void close() {}
}
