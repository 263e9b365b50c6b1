package securebrowser.gate.watch;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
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
  private final ViewerState viewerState;
  private List<Thread> threads = List.of();
  private boolean closed;

  Feed(Path socket, ViewerState viewerState) {
    this.socket = socket;
    this.viewerState = viewerState;
  }

  static void clear(ViewerState viewerState) {
    Stream.of("page", "question", "outline", "picture")
        .forEach(part -> viewerState.show(part, null));
  }

  void start() {
    // Each has a line of its own, so that a page which is slow to answer holds up no picture.
    threads =
        List.of(
            Threads.start("pictures", () -> reconnect(this::pictures)),
            Threads.start("views", () -> reconnect(this::views)));
  }

  /** An interrupt closes the channel that its thread is using. */
  @Override
  public synchronized void close() {
    closed = true;
    threads.forEach(Thread::interrupt);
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

  private void reconnect(Poll poll) {
    while (!Thread.currentThread().isInterrupted()) {
      try (GateLine line = GateLine.to(socket)) {
        poll.run(line);
      } catch (IOException | Failure goneOrClosed) {
        // An old picture must not pass for a live one.
        show("picture", Optional.empty());
      }
      pause();
    }
  }

  private synchronized void show(String part, Optional<?> value) {
    if (!closed) {
      viewerState.show(part, value);
    }
  }

  private static void pause() {
    LockSupport.parkNanos(MILLISECONDS.toNanos(PAUSE_MILLIS));
  }
}
