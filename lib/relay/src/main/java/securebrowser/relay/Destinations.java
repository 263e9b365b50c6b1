package securebrowser.relay;

import java.net.Socket;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import securebrowser.common.Origin;

/** Where a browser's connections lead, and where any has led. */
final class Destinations {
  private static final int MAX_REMEMBERED = 100_000;

  private record Destination(Origin origin, boolean webSocket) {}

  private final Map<Socket, Destination> open = new HashMap<>();
  private final Set<Origin> reached = new HashSet<>();

  synchronized void add(Socket client, Origin origin, boolean webSocket) {
    open.put(client, new Destination(origin, webSocket));
    if (reached.size() < MAX_REMEMBERED) {
      reached.add(origin);
    }
  }

  synchronized void remove(Socket client) {
    open.remove(client);
  }

  List<Socket> failing(BiPredicate<Origin, Boolean> test) {
    return openNow().entrySet().stream()
        .filter(it -> !test.test(it.getValue().origin(), it.getValue().webSocket()))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** With too many to remember, the answer is yes. The test may wait, so it holds no lock. */
  boolean anyEver(Predicate<Origin> test) {
    Set<Origin> all = reachedSoFar();
    return all.size() >= MAX_REMEMBERED || all.stream().anyMatch(test);
  }

  private synchronized Map<Socket, Destination> openNow() {
    return Map.copyOf(open);
  }

  private synchronized Set<Origin> reachedSoFar() {
    return Set.copyOf(reached);
  }
}
