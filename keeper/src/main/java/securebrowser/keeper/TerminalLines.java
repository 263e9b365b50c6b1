package securebrowser.keeper;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;
import securebrowser.common.Failure;
import securebrowser.common.os.LineReader;
import securebrowser.common.os.Threads;
import securebrowser.common.request.Messages;

/** What a person types, for a child that asks now and then. */
final class TerminalLines {
  private static final int MAX_LINE = 4096;

  private final BlockingQueue<String> lines = new ArrayBlockingQueue<>(16);
  private @Nullable Thread reader;

  Messages.Typed next() {
    if (reader == null) {
      reader = Threads.start("terminal", this::read);
    }
    boolean ended = !reader.isAlive();
    Optional<String> line = Optional.ofNullable(lines.poll());
    return new Messages.Typed(line, ended && line.isEmpty());
  }

  private void read() {
    LineReader terminal = new LineReader(System.in, MAX_LINE);
    try {
      for (Optional<byte[]> line = terminal.next(); line.isPresent(); line = terminal.next()) {
        lines.put(new String(line.get(), UTF_8));
      }
    } catch (IOException | InterruptedException | Failure e) {
      // The same as the end of input.
    }
  }
}
