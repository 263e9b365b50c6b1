package securebrowser.keeper;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.Optional;
import java.util.concurrent.LinkedBlockingQueue;
import securebrowser.common.Messages;
import securebrowser.common.Threads;

/** What a person types, for a child that asks now and then and holds no terminal itself. */
final class TypedLines {
  private final LinkedBlockingQueue<String> lines = new LinkedBlockingQueue<>(10_000);
  private final Thread reader = Threads.start("terminal", this::read);

  Messages.Typed next() {
    boolean ended = !reader.isAlive() && lines.isEmpty();
    return new Messages.Typed(Optional.ofNullable(lines.poll()), ended);
  }

  private void read() {
    new BufferedReader(new InputStreamReader(System.in, UTF_8)).lines().forEach(lines::offer);
  }
}
