package securebrowser.keeper;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import java.util.Queue;
import java.util.Scanner;
import java.util.concurrent.LinkedBlockingQueue;
import securebrowser.common.Messages;
import securebrowser.common.Threads;

/** What a person types, for a child that asks now and then and holds no terminal itself. */
final class Terminal {
  private final Queue<String> lines = new LinkedBlockingQueue<>(10_000);
  private final Thread reader = Threads.start("terminal", this::read);

  Messages.Typed next() {
    boolean ended = !reader.isAlive() && lines.isEmpty();
    return new Messages.Typed(Optional.ofNullable(lines.poll()), ended);
  }

  private void read() {
    new Scanner(System.in, UTF_8).useDelimiter("\n").forEachRemaining(lines::offer);
  }
}
