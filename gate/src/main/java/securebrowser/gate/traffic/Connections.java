package securebrowser.gate.traffic;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import securebrowser.common.Failure;
import securebrowser.common.Origin;
import securebrowser.config.Rule;
import securebrowser.gate.mask.PageText;
import securebrowser.relay.ConnectionRules;
import securebrowser.rules.WebRequest;

/**
 * Judges one browser's WebSockets and bare connections, each on the relay's thread that holds it.
 */
public final class Connections implements ConnectionRules {
  private static final int MAX_EXPECTED = 10_000;
  private static final long POLL_MILLIS = 50;

  private final Checkpoint checkpoint;
  private final Traffic traffic;
  private final AtomicLong numbers = new AtomicLong();
  private final Set<Origin> expected = ConcurrentHashMap.newKeySet();
  private volatile boolean scripted;

  Connections(Checkpoint checkpoint, Traffic traffic) {
    this.checkpoint = checkpoint;
    this.traffic = traffic;
  }

  /** Before the agent's script runs, which can ask for a connection with no request. */
  public void noteScript() {
    scripted = true;
  }

  @Override
  public boolean coversSockets(Origin to) {
    return checkpoint.policy().rulebook().judgesSocketsTo(to);
  }

  @Override
  public boolean admitSocket(Origin to, List<String> targets, BooleanSupplier wanted) {
    if (targets.isEmpty() && traffic.dispatch.isNew("unknown socket " + to)) {
      traffic.dispatch.note(
          PageText.format(
              "A WebSocket to %s is refused, because the browser did not say in time which path it is for.",
              to));
    }
    return !targets.isEmpty()
        && targets.stream().allMatch(target -> admitSocket(to + target, wanted));
  }

  /**
   * A connection with no request, such as a preconnect, waits until its origin is free. Nobody is
   * asked about it, since Chromium makes its own. Nor is it refused, since the next request may be
   * given it.
   */
  @Override
  public boolean admitConnection(
      Origin to, boolean webSocket, BooleanSupplier pagesOwn, BooleanSupplier wanted) {
    if (webSocket) {
      return !scripted
          || isFree(to)
          || pagesOwn.getAsBoolean()
          || ask(
              judge(JudgedRequest.CONNECT, to.toString(), Optional.of(Departure.Way.SCRIPT)),
              wanted);
    }
    while (!isFree(to)
        && !expected.contains(to)
        && (traffic.departures().isNamed(to) || !pagesOwn.getAsBoolean())) {
      if (!pause(wanted)) {
        return false;
      }
    }
    return true;
  }

  /** For a request that has been let go, and will need a connection. */
  void expect(Origin to) {
    if (!isFree(to)) {
      if (expected.size() >= MAX_EXPECTED) {
        expected.clear();
      }
      expected.add(to);
    }
  }

  private boolean isFree(Origin to) {
    Departures departures = traffic.departures();
    return (!scripted && !departures.isNamed(to))
        || departures.answerFor(to, checkpoint.policy()) == Rule.Effect.ALLOW;
  }

  private boolean admitSocket(String url, BooleanSupplier wanted) {
    JudgedRequest judged = judge(Rule.WEBSOCKET, url, Optional.empty());
    // The driver reports a socket that opens, with its status.
    return judged.verdict().effect() == Rule.Effect.ALLOW || ask(judged, wanted);
  }

  private JudgedRequest judge(String method, String url, Optional<Departure.Way> way) {
    WebRequest request = WebRequest.of(method, url).orElseThrow(() -> new Failure("no URL"));
    TrafficEvent.Source source = TrafficEvent.Source.ofSocket(traffic.action().hasLoaded());
    return checkpoint.judge(
        "connection " + numbers.incrementAndGet(), request, Optional.of(source), way);
  }

  private boolean ask(JudgedRequest judged, BooleanSupplier wanted) {
    CompletableFuture<Boolean> answer = new CompletableFuture<>();
    traffic.decide(judged, PausedRequest.completing(answer, () -> checkpoint.bars(judged)));
    while (!answer.isDone() && pause(wanted)) {}
    boolean goes = answer.getNow(false) && wanted.getAsBoolean();
    if (goes) {
      traffic.log.ended(judged.id(), Optional.empty());
    } else if (answer.getNow(true)) {
      checkpoint.gone(judged.id());
    }
    return goes;
  }

  private static boolean pause(BooleanSupplier wanted) {
    LockSupport.parkNanos(MILLISECONDS.toNanos(POLL_MILLIS));
    return wanted.getAsBoolean();
  }
}
