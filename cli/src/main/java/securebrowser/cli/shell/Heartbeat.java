package securebrowser.cli.shell;

import java.io.Closeable;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import securebrowser.config.Resources;

/**
 * Has this process killed if it stops or hangs. A launcher waits for its answer with no time limit,
 * which a shell cannot set without a further process.
 */
final class Heartbeat implements Closeable {
  static final int INTERVAL_SECONDS = 5;

  private Process monitor;

  Heartbeat() throws IOException {
    monitor = startMonitor();
  }

  void beat() {
    try {
      if (!monitor.isAlive()) {
        monitor = startMonitor();
      }
      monitor.getOutputStream().write('\n');
      monitor.getOutputStream().flush();
    } catch (IOException monitorGone) {
      // The next beat starts another.
    }
  }

  @Override
  public void close() throws IOException {
    monitor.getOutputStream().close();
  }

  // In a session of its own, so that a signal to our process group does not stop it too.
  private static Process startMonitor() throws IOException {
    String script = Resources.text(Heartbeat.class, "monitor.sh");
    String pid = Long.toString(ProcessHandle.current().pid());
    return new ProcessBuilder("setsid", "/bin/sh", "-c", script, "monitor", pid)
        .redirectOutput(Redirect.DISCARD)
        .redirectError(Redirect.DISCARD)
        .start();
  }
}
