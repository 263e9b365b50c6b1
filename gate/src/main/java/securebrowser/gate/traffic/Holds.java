package securebrowser.gate.traffic;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import securebrowser.common.SiteName;
import securebrowser.gate.mask.PageText;

/** The requests of one session that wait for a person. No answer is a no. Any thread may call. */
public final class Holds {
  /** What a person can say. */
  public enum Answer {
    YES,
    NO,
    /** Yes, to this method and path for a while. */
    ALWAYS
  }

  static final int MAX_HELD = 20;
  static final String ADVICE =
      "It has not been sent, so do not repeat the action. Ask the user to run: sudo secure-browser approve. It stays held for 10 minutes while its page stays open, and a later reply says how it ended.";

  private static final Duration CALL_WAITS = Duration.ofMinutes(2);
  private static final Duration HELD_FOR = Duration.ofMinutes(10);
  private static final Duration ALWAYS_FOR = Duration.ofMinutes(15);

  private record Held(Passage passage, Door door, long since) {
    boolean isAwaited() {
      return passage.cause().filter(Action::isWaiting).isPresent();
    }
  }

  private final Dispatch dispatch;
  private final BooleanSupplier attended;
  private final Consumer<Optional<SiteName>> notifier;
  private final LongSupplier nanos;
  private final Map<Integer, Held> held = new LinkedHashMap<>();
  private final Map<String, Long> standing = new HashMap<>();
  private int numbers;

  /** {@code attended} tells whether an approver is attached. */
  Holds(
      Dispatch dispatch,
      BooleanSupplier attended,
      Consumer<Optional<SiteName>> notifier,
      LongSupplier nanos) {
    this.dispatch = dispatch;
    this.attended = attended;
    this.notifier = notifier;
    this.nanos = nanos;
  }

  static PageText waits(Passage passage) {
    return passage.told("waits for a person's approval, because of " + passage.ground());
  }

  /** The numbers of those that wait, an action's before a page's own. */
  public synchronized List<Integer> numbers() {
    return held.entrySet().stream()
        .sorted(Comparator.comparing(it -> it.getValue().passage().cause().isEmpty()))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Returns false if that request no longer waits. A number is never given twice. */
  public synchronized boolean answer(int number, Answer answer) {
    review();
    Held one = held.remove(number);
    if (one == null) {
      return false;
    }
    if (answer == Answer.NO) {
      dispatch.refuse(one.passage(), one.door(), Fate.DECLINED);
      return true;
    }
    boolean sent = approve(one);
    if (answer == Answer.ALWAYS) {
      String key = one.passage().key();
      standing.put(key, nanos.getAsLong());
      take(other -> other.passage().key().equals(key)).forEach(this::approve);
    }
    return sent;
  }

  /** Ends what has waited too long, and lets a call return when nobody is there to ask. */
  public synchronized void review() {
    long now = nanos.getAsLong();
    if (held.values().stream().anyMatch(Held::isAwaited) && !attended.getAsBoolean()) {
      held.values().forEach(one -> one.passage().cause().ifPresent(it -> it.leave(one.passage())));
    }
    end(
        one -> now - one.since() >= (one.isAwaited() ? CALL_WAITS : HELD_FOR).toNanos(),
        Fate.UNANSWERED);
    standing.values().removeIf(since -> now - since >= ALWAYS_FOR.toNanos());
  }

  synchronized void hold(Passage passage, Door door) {
    review();
    if (standing.containsKey(passage.key())) {
      dispatch.send(passage, door, Fate.APPROVED);
      return;
    }
    // A page's own requests must not leave an action no room.
    if (held.size() >= MAX_HELD && passage.cause().isPresent()) {
      held.values().stream()
          .map(Held::passage)
          .filter(other -> other.cause().isEmpty())
          .findFirst()
          .ifPresent(oldest -> end(one -> one.passage().id().equals(oldest.id()), Fate.CROWDED));
    }
    if (held.size() >= MAX_HELD) {
      dispatch.refuse(passage, door, Fate.CROWDED);
      return;
    }
    if (held.values().stream().noneMatch(one -> one.passage().site().equals(passage.site()))) {
      notifier.accept(passage.site());
    }
    held.put(++numbers, new Held(passage, door, nanos.getAsLong()));
    if (passage.cause().filter(action -> action.waitFor(passage)).isEmpty()
        && dispatch.isNew("held" + passage.key())) {
      dispatch.note(
          passage.told(
              "waits in the background, because of %s, until a person runs: sudo secure-browser approve"
                  .formatted(passage.ground())));
    }
    door.keep().run();
    review();
  }

  synchronized Optional<Passage> passage(int number) {
    return Optional.ofNullable(held.get(number)).map(Held::passage);
  }

  /** For those whose page or browser has gone. Returns whether there were any. */
  synchronized boolean abandon(Predicate<String> ids) {
    return end(one -> ids.test(one.passage().id()), Fate.ABANDONED);
  }

  private boolean approve(Held one) {
    boolean barred = one.door().barred().getAsBoolean();
    if (barred) {
      dispatch.refuse(one.passage(), one.door(), Fate.OUTDATED);
    } else {
      dispatch.send(one.passage(), one.door(), Fate.APPROVED);
    }
    return !barred;
  }

  private boolean end(Predicate<Held> which, Fate fate) {
    List<Held> ended = take(which);
    ended.forEach(one -> dispatch.refuse(one.passage(), one.door(), fate));
    return !ended.isEmpty();
  }

  private List<Held> take(Predicate<Held> which) {
    List<Integer> chosen =
        held.entrySet().stream()
            .filter(it -> which.test(it.getValue()))
            .map(Map.Entry::getKey)
            .toList();
    return chosen.stream().map(held::remove).toList();
  }
}
