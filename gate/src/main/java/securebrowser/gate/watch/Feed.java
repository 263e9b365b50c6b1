package securebrowser.gate.watch;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import securebrowser.common.Failure;
import securebrowser.common.Threads;
import securebrowser.viewer.ViewerState;

/** Brings one session's picture, and what goes around it, to the viewer until it is closed. */
final class Feed implements AutoCloseable {
  private static final long PAUSE_MILLIS = 200;

  private interface Poll {
    void run(GateLine line) throws IOException;
  }

  private final Path socket;
  private final ViewerState board;
  private final Set<GateLine> lines = new HashSet<>();
  private boolean closed;

  Feed(Path socket, ViewerState board) {
    this.socket = socket;
    this.board = board;
  }

  static void clear(ViewerState board) {
    Stream.of("page", "question", "outline", "picture").forEach(part -> board.show(part, null));
  }

  void start() {
    // Each has a line of its own, so that a page which is slow to answer holds up no picture.
    Threads.start("pictures", () -> keep(this::pictures));
    Threads.start("views", () -> keep(this::views));
  }

  @Override
  public synchronized void close() throws IOException {
    closed = true;
    for (GateLine line : lines) {
      line.close();
    }
  }

  private void pictures(GateLine line) throws IOException {
    for (int seen = -1; ; ) {
      WatchRequest.Frame frame =
          line.ask(
              WatchRequest.of(WatchRequest.Ask.FRAME, Math.max(0, seen)), WatchRequest.Frame.class);
      // Another tab's picture must not stay under this one's origin.
      if (frame.picture().isPresent() || frame.serial() != seen) {
        show("picture", frame.picture());
        seen = frame.picture().isPresent() ? frame.serial() : 0;
      } else if (seen == 0) {
        pause();
      }
    }
  }

  private void views(GateLine line) throws IOException {
    while (true) {
      WatchRequest.View view =
          line.ask(WatchRequest.of(WatchRequest.Ask.VIEW), WatchRequest.View.class);
      show("page", view.page());
      show("question", view.question());
      show("outline", view.outline());
      pause();
    }
  }

  private void keep(Poll poll) {
    for (boolean open = true; open; pause()) {
      try (GateLine line = GateLine.to(socket)) {
        if (adopt(line)) {
          poll.run(line);
        }
      } catch (IOException | Failure goneOrClosed) {
        // An old picture must not pass for a live one.
        show("picture", Optional.empty());
      }
      open = isOpen();
    }
  }

  private synchronized boolean adopt(GateLine line) {
    lines.removeIf(old -> !old.isOpen());
    return !closed && lines.add(line);
  }

  private synchronized boolean isOpen() {
    return !closed;
  }

  private synchronized void show(String part, Optional<?> value) {
    if (!closed) {
      board.show(part, value);
    }
  }

  private static void pause() {
    LockSupport.parkNanos(MILLISECONDS.toNanos(PAUSE_MILLIS));
  }
}
