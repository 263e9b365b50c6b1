package securebrowser.pages;

import static java.util.stream.Collectors.toSet;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import securebrowser.config.Resources;

/** Compares successive surveys to tell how far a page is from finished. */
public final class Pacer {
  /** Runs in each page before its own script, so that a survey can tell of its timers. */
  public static final String SCRIPT = Resources.text(Pacer.class, "pending.js");

  private static final int SETTLED_LOOKS = 25;
  private static final int SETTLED_LOOKS_WITH_SOCKET = 100;
  private static final int STALE_LOOKS = 300;
  // Longer ones end idle sessions and hide notices; a page that says "Loading" has all of them
  // awaited.
  private static final int AWAITED_TIMER_MILLIS = 15_000;

  private final Set<String> harmless;
  private final Map<String, Survey> lastAwaited = new HashMap<>();
  private final Set<String> idleTimers = new HashSet<>();
  private Set<String> timersBefore = Set.of();
  private int requestsBefore = -1;
  private List<Object> shapeBefore = List.of();
  private int rest;
  private boolean socket;

  /** {@code harmless} names what need not be waited for, as {@link #backgroundWork} found it. */
  public Pacer(Set<String> harmless) {
    this.harmless = harmless;
  }

  /**
   * Says how far the page is from finished.
   *
   * @param pending the {@link PageRequest#kind kinds} of the requests that are under way
   * @param requests how many requests have been waited for so far
   */
  public Pace after(Survey page, Set<String> pending, int requests) {
    boolean unready = page.looksUnready();
    Set<String> calls = pending.stream().map(Pacer::nameOf).collect(toSet());
    Set<String> timers = new HashSet<>();
    for (PageFacts.Timer timer : page.signs().timers()) {
      if (timer.again()) {
        idleTimers.add(nameOf(timer.key()));
      } else if (unready || timer.millis() <= AWAITED_TIMER_MILLIS) {
        timers.add(nameOf(timer.key()));
      }
    }
    Stream.concat(calls.stream(), timers.stream()).forEach(name -> lastAwaited.put(name, page));
    boolean quiet = requests == requestsBefore;
    timersBefore.stream().filter(gone -> quiet && !timers.contains(gone)).forEach(idleTimers::add);
    List<Object> shape = List.of(page.url(), page.shown().count(), page.signs().alerts());
    rest = quiet && calls.isEmpty() && timers.isEmpty() && shape.equals(shapeBefore) ? rest + 1 : 0;
    requestsBefore = requests;
    timersBefore = timers;
    shapeBefore = shape;

    if (!quiet || page.signs().loading() || !harmless.containsAll(calls)) {
      return Pace.BUSY;
    }
    if (!harmless.containsAll(timers)) {
      return Pace.WAITING;
    }
    if (rest < (socket ? SETTLED_LOOKS_WITH_SOCKET : SETTLED_LOOKS)) {
      return Pace.FINISHED;
    }
    return rest < STALE_LOOKS ? Pace.SETTLED : Pace.STALE;
  }

  /**
   * The page's background work: polls, long-lived requests, and timers that sent no request. Each
   * comes with the last survey that was taken while we waited for it.
   */
  public Map<String, Survey> backgroundWork(Set<String> longLived) {
    Set<String> names = new HashSet<>(idleTimers);
    longLived.forEach(kind -> names.add(nameOf(kind)));
    Map<String, Survey> habits = new HashMap<>(lastAwaited);
    habits.keySet().retainAll(names);
    return habits;
  }

  public boolean ignoresAll(Set<String> pending) {
    return pending.stream().map(Pacer::nameOf).allMatch(harmless::contains);
  }

  /** A page with a WebSocket can change with no request. */
  public void noteSocket() {
    socket = true;
  }

  /** Starts the count again, because something has happened since the last survey. */
  public void reset() {
    requestsBefore = -1;
    rest = 0;
  }

  /** A short name that can be stored, and gives none of the page's text away. */
  static String nameOf(Object thing) {
    return Integer.toHexString(thing.toString().hashCode());
  }
}
