package securebrowser.keeper;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import securebrowser.common.Futures;
import securebrowser.common.ProfileName;
import securebrowser.common.Subprocess;
import securebrowser.common.Threads;

/** The running gates, each of which has a control pipe for news. */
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

  /** Whether the caller has a gate for that profile, of this version. */
  static boolean runs(Install install, ProfileName profile) {
    String version = install.code().getFileName().toString();
    return Files.exists(
        Path.of(Install.given("gates"), version, install.caller(), profile.value(), "control"));
  }

  /** Whether that gate finds the site's saved login as it was when it was last proved. */
  static boolean confirms(Install install, Settings.Site site)
      throws IOException, InterruptedException {
    String launcher = install.launcher("session.sh").toString();
    List<String> command = List.of("/bin/sh", launcher, "--profile=" + site.profile());
    Map<String, String> environment =
        Map.of("SUDO_USER", install.caller(), "CHECK", site.name().value());
    Process check = Subprocess.inOwnSession(command, environment).start();
    Runtime.getRuntime().addShutdownHook(new Thread(check::destroy));
    return check.waitFor() == 0;
  }

  // Opened for reading too, so that it does not wait for a gate that has ended.
  private static boolean tell(Path control, String line) throws IOException {
    try (FileChannel pipe = FileChannel.open(control, READ, WRITE)) {
      return pipe.write(UTF_8.encode(line + "\n")) > 0;
    }
  }
}
