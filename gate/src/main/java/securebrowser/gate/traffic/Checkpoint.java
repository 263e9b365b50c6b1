package securebrowser.gate.traffic;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import securebrowser.common.Failure;
import securebrowser.common.Origin;
import securebrowser.common.Records;
import securebrowser.common.SiteName;
import securebrowser.gate.mask.PageText;
import securebrowser.relay.SocketRules;
import securebrowser.rules.Rulebook;
import securebrowser.rules.Verdict;
import securebrowser.rules.WebRequest;
import securebrowser.settings.Rule;

/**
 * Where one browser's requests are judged. The driver holds each of them, and the relay each
 * WebSocket, until this lets it go. So whatever goes wrong here leaves the request unsent.
 */
public final class Checkpoint implements SocketRules {
  private static final int MAX_REMEMBERED = 1000;
  private static final long POLL_MILLIS = 100;

  /** {@code report} asks to be told how it ends. */
  private record Order(String id, boolean report) {}

  private final Traffic traffic;
  private final String prefix;
  private final BiConsumer<String, Object> driver;
  private final Rulebook.Reach reach;
  private final Set<Integer> habits = ConcurrentHashMap.newKeySet();
  private final AtomicLong sockets = new AtomicLong();
  private volatile Terms terms;

  /** {@code prefix} keeps the driver's ids apart from those of the session's other browsers. */
  Checkpoint(Traffic traffic, String prefix, Terms terms, BiConsumer<String, Object> driver) {
    this.traffic = traffic;
    this.prefix = prefix;
    this.terms = terms;
    this.driver = driver;
    this.reach = terms.rulebook().reach();
  }

  public Terms terms() {
    return terms;
  }

  /**
   * Returns false if the browser does not hold all that {@code next} must judge, which it cannot
   * learn now.
   */
  public boolean adopt(Terms next) {
    terms = next;
    return next.rulebook().reach().compareTo(reach) <= 0;
  }

  /** Takes what the driver tells unasked. It waits for nothing. */
  public void hear(JsonNode message) {
    try {
      Report report = Records.read(message, Report.class);
      report.held().ifPresent(this::held);
      report.passing().ifPresent(this::passing);
      report.ended().ifPresent(it -> traffic.log.ended(prefix + it.id(), it.status()));
      report.gone().ifPresent(id -> gone(prefix + id));
      report.control().ifPresent(traffic.action()::aimedAt);
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError undecided) {
      if (message.has("held")) {
        traffic.dispatch.note(
            PageText.of("A request is refused, because the rules could not judge it."));
        driver.accept("traffic.fail", new Order(message.at("/held/id").asText(), false));
      }
    }
  }

  /** Whether the running call waits for a person, so that no deadline should count. */
  public boolean waitsForPerson() {
    return traffic.action().isWaiting();
  }

  /** Waits while that is so, and returns whether an answer has come since last time. */
  public boolean awaitAnswers() {
    return traffic.action().awaitAnswers();
  }

  public boolean holdsAny() {
    return !traffic.holds().numbers().isEmpty();
  }

  /** When the browser ends. */
  public void close() {
    traffic.holds().abandon(id -> id.startsWith(prefix));
  }

  @Override
  public boolean cover(Origin to) {
    return terms.rulebook().covers(to);
  }

  @Override
  public boolean admit(Origin to, List<String> targets, BooleanSupplier wanted) {
    if (targets.isEmpty() && traffic.dispatch.isNew("unknown socket " + to)) {
      traffic.dispatch.note(
          PageText.format(
              "A WebSocket to %s is refused, because the browser did not say in time which path it is for.",
              to));
    }
    return !targets.isEmpty() && targets.stream().allMatch(target -> admit(to + target, wanted));
  }

  private boolean admit(String url, BooleanSupplier wanted) {
    WebRequest request =
        WebRequest.of(Rule.WEBSOCKET, url).orElseThrow(() -> new Failure("no URL"));
    Report.Source source =
        new Report.Source(false, false, true, traffic.action().hasLoaded(), Optional.empty());
    Passage passage = judge("socket " + sockets.incrementAndGet(), request, Optional.of(source));
    // The driver reports a socket that opens, with its status.
    if (passage.verdict().effect() == Rule.Effect.ALLOW) {
      return true;
    }
    CompletableFuture<Boolean> answer = new CompletableFuture<>();
    decide(
        passage,
        door(request, () -> answer.complete(true), () -> answer.complete(false), () -> {}));
    while (!answer.isDone() && wanted.getAsBoolean()) {
      LockSupport.parkNanos(MILLISECONDS.toNanos(POLL_MILLIS));
    }
    boolean goes = answer.getNow(false) && wanted.getAsBoolean();
    if (goes) {
      traffic.log.ended(passage.id(), Optional.empty());
    } else if (answer.getNow(true)) {
      gone(passage.id());
    }
    return goes;
  }

  private void held(Report.Facts facts) {
    // A script can give a plain request the method that stands for a WebSocket here.
    WebRequest request =
        facts.request().filter(it -> !it.method().equals(Rule.WEBSOCKET)).orElseThrow();
    Passage passage = judge(facts.id(), request, facts.source());
    Order order = new Order(facts.id(), passage.verdict().write());
    decide(
        passage,
        door(
            request,
            () -> driver.accept("traffic.release", order),
            () -> driver.accept("traffic.fail", order),
            () -> driver.accept("traffic.keep", order)));
  }

  private void decide(Passage passage, Door door) {
    switch (passage.verdict().effect()) {
      case ALLOW -> traffic.dispatch.send(passage, door, Fate.SENT);
      case ASK -> traffic.holds().hold(passage, door);
      case DENY -> traffic.dispatch.refuse(passage, door, Fate.REFUSED);
    }
  }

  // An approved WebSocket is in the log already.
  private void passing(Report.Facts facts) {
    facts
        .request()
        .map(request -> judge(facts.id(), request, Optional.empty()))
        .filter(it -> it.verdict().write() && it.verdict().effect() != Rule.Effect.ASK)
        .ifPresent(passage -> traffic.log.sending(passage, Fate.SENT, written -> {}));
  }

  private void gone(String id) {
    if (!traffic.holds().abandon(id::equals)) {
      traffic.log.abandoned(id).ifPresent(traffic.dispatch::note);
    }
  }

  private Passage judge(String id, WebRequest request, Optional<Report.Source> source) {
    Terms now = terms;
    Verdict verdict = now.rulebook().judge(request);
    Optional<SiteName> site = now.siteOf(request, verdict);
    return new Passage(
        prefix + id,
        request,
        verdict,
        site,
        site.flatMap(now::accountOf),
        source.flatMap(from -> causeOf(request, verdict, from)));
  }

  /**
   * What a page has once sent by itself, from the same place in its script, is a habit such as a
   * poll.
   */
  private Optional<Action> causeOf(WebRequest request, Verdict verdict, Report.Source source) {
    Action action = traffic.action();
    int habit =
        List.of(request.method(), request.origin(), request.path(), source.stack()).hashCode();
    if (!habits.contains(habit) && action.owns(source, verdict)) {
      return Optional.of(action);
    }
    if (source.byScript()
        && verdict.effect() != Rule.Effect.ALLOW
        && habits.size() < MAX_REMEMBERED) {
      habits.add(habit);
    }
    return Optional.empty();
  }

  private Door door(WebRequest request, Runnable open, Runnable shut, Runnable keep) {
    return new Door(
        open, shut, keep, () -> terms.rulebook().judge(request).effect() == Rule.Effect.DENY);
  }
}
