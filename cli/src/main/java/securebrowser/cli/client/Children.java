package securebrowser.cli.client;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * The processes below a sudo of ours. They are other users', so only that sudo can be signalled.
 */
final class Children {
  private Children() {}

  /** Whether a signal has stopped the sudo or anything below it. */
  static boolean anyIsStopped(Process sudo) {
    return Stream.concat(Stream.of(sudo.toHandle()), sudo.descendants())
        .anyMatch(Children::isStopped);
  }

  /** Ends them. A sudo stops when its command does, and passes nothing on until it is continued. */
  static void end(Process sudo) {
    if (sudo.toHandle().destroy()) {
      try {
        new ProcessBuilder("/bin/sh", "-c", "kill -s CONT " + sudo.pid())
            .directory(new File("/"))
            .start();
      } catch (IOException e) {
        sudo.destroyForcibly();
      }
    }
  }

  private static boolean isStopped(ProcessHandle process) {
    try {
      return Files.readString(Path.of("/proc/" + process.pid() + "/status"), ISO_8859_1)
          .contains("\nState:\tT");
    } catch (IOException ended) {
      return false;
    }
  }
}
