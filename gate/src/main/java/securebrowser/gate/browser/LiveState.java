package securebrowser.gate.browser;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import securebrowser.common.BrowserState;
import securebrowser.common.StateItem;
import securebrowser.gate.mask.KnownSecrets;

/** What the browser holds of the logins just now. It teaches the masks each new value. */
final class LiveState {
  // The driver keeps this many of one kind for an origin, and then drops the oldest.
  private static final int MAX_EVENTS = 1000;

  private final KnownSecrets secrets;
  private volatile BrowserState live = BrowserState.EMPTY;

  LiveState(KnownSecrets secrets) {
    this.secrets = secrets;
  }

  /** Any thread may call this one. */
  BrowserState get() {
    return live;
  }

  void begin(BrowserPlan plan) {
    live = plan.saved().state();
    pin(plan, live);
  }

  /** Takes values that were put into the browser, or read from it, between its reports. */
  void add(BrowserPlan plan, BrowserState values) {
    live = live.with(values).filter(item -> plan.ownerOf(item).isPresent());
    pin(plan, live.filter(item -> plan.saved().state().get(item.key()).isPresent()));
  }

  /** Takes the driver's report of the state, and returns the saved items that have changed. */
  BrowserState update(BrowserPlan plan, BrowserState reported) {
    Predicate<StateItem> isSaved = item -> plan.saved().state().get(item.key()).isPresent();
    BrowserState now = reported.filter(item -> plan.ownerOf(item).isPresent());
    BrowserState changed = now.changedSince(live);
    // Storage is reported only for open tabs, so only a missing cookie is known to be gone.
    BrowserState saved =
        live.filter(item -> item.kind() != StateItem.Kind.COOKIE).with(now).filter(isSaved);
    live = saved.with(now);
    pin(plan, saved);
    changed.items().stream()
        .filter(isSaved.negate())
        .forEach(item -> secrets.learn(plan.ownerOf(item).orElseThrow(), item));
    return changed.filter(isSaved);
  }

  /** Learns the values that a site's pages sent or were sent. */
  void learn(BrowserPlan plan, List<PageReport.Event> events) {
    Map<List<String>, Integer> counts = new HashMap<>();
    for (PageReport.Event event : events) {
      Optional<String> owner = plan.siteAt(event.url()).map(site -> site.name().value());
      if (owner.isEmpty() || event.value().isEmpty()) {
        continue;
      }
      switch (event.kind()) {
        case "authorization" -> secrets.learnAuthorization(owner.get(), event.value().get());
        case "cookie" -> secrets.learnSetCookie(owner.get(), event.value().get());
        default -> {
          continue;
        }
      }
      if (counts.merge(List.of(owner.get(), event.kind()), 1, Integer::sum) >= MAX_EVENTS) {
        secrets.missed(owner.get());
      }
    }
  }

  private void pin(BrowserPlan plan, BrowserState saved) {
    secrets.pin(saved, item -> plan.ownerOf(item).orElseThrow());
  }
}
