package securebrowser.keeper;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import securebrowser.common.Futures;
import securebrowser.common.Threads;

/** Tells the running gates of news, each through its control pipe. */
final class Gates {
  private Gates() {}

  /** A gate that misses a line finds the change within a second, by its stamp. */
  static void announce(String line) {
    Path gates = Path.of(Install.given("gates"));
    // A pipe of a stopped gate can be full, so each has a thread, and none is awaited for long.
    try (Stream<Path> found = Files.walk(gates, gates.isAbsolute() ? 3 : 0)) {
      found
          .map(directory -> directory.resolve("control"))
          .filter(Files::exists)
          .map(control -> Threads.submit("announce", () -> tell(control, line)))
          .toList()
          .forEach(told -> Futures.await(told, 1));
    } catch (IOException | UncheckedIOException unlisted) {
      // The stamp tells.
    }
  }

  // Opened for reading too, so that it does not wait for a gate that has ended.
  private static boolean tell(Path control, String line) throws IOException {
    try (FileChannel pipe = FileChannel.open(control, READ, WRITE)) {
      return pipe.write(UTF_8.encode(line + "\n")) > 0;
    }
  }
}
