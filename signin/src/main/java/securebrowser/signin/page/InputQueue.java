package securebrowser.signin.page;

import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import securebrowser.viewer.ViewerEvent;
import securebrowser.viewer.ViewerState;

/**
 * A person's events, on their way to the browser's thread. A click or a key is for the page that
 * showed when it was made, and is dropped if that page has gone while it waited.
 */
public final class InputQueue {
  static final String DROPPED =
      "The page changed before your last clicks or keys reached it, so they were dropped.";
  private static final int MAX_EVENTS = 4096;

  private record Waiting(ViewerEvent event, int page) {}

  private final ViewerState viewerState;
  private final Queue<Waiting> waiting = new ArrayBlockingQueue<>(MAX_EVENTS);
  private final AtomicInteger page = new AtomicInteger();
  private boolean noticeShows;

  public InputQueue(ViewerState viewerState) {
    this.viewerState = viewerState;
  }

  /** From any thread. */
  public void add(ViewerEvent event) {
    waiting.offer(new Waiting(event, page.get()));
  }

  void pageChanged() {
    page.incrementAndGet();
  }

  Optional<ViewerEvent> next() {
    for (Waiting first = waiting.poll(); first != null; first = waiting.poll()) {
      if (!actsOnThePage(first.event())) {
        return Optional.of(first.event());
      }
      boolean stale = first.page() != page.get();
      if (stale || noticeShows) {
        viewerState.show("notice", stale ? DROPPED : "");
      }
      noticeShows = stale;
      if (!stale) {
        return Optional.of(first.event());
      }
    }
    return Optional.empty();
  }

  /** A button or a key that comes up is always delivered, or it would stay down. */
  private static boolean actsOnThePage(ViewerEvent event) {
    return event.carriesText()
        || event.type() == ViewerEvent.Type.MOUSE_PRESSED
        || event.type() == ViewerEvent.Type.PUT;
  }
}
