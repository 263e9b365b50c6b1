package securebrowser.cli.shell;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeoutException;
import securebrowser.cli.shell.SessionMessages.Open;
import securebrowser.cli.shell.SessionMessages.Opened;
import securebrowser.common.Failure;
import securebrowser.common.Records;
import securebrowser.config.Layout;
import securebrowser.console.ErrorOutput;
import securebrowser.console.Host;

/**
 * The background process that holds a user's shell sessions, and ends when it has none. There is
 * one for each version and {@link ProcessSetting}.
 *
 * <p>The launcher reaches it through a {@link PipeSlot}, with no JVM of its own. What that cannot
 * do goes through {@link ShellClient} and the session's socket, whichever process holds that.
 */
public final class Resident {
  private final Layout layout = Host.layout();
  // Its parties are the start, the sessions and the commands. With the last one it ends for good.
  private final Phaser life = new Phaser(1);
  private final ShellSessions sessions = new ShellSessions(life);

  private Resident() {}

  public static int run() {
    try {
      new Resident().serve();
      return 0;
    } catch (IOException | Failure e) {
      return ErrorOutput.fail(e, false);
    }
  }

  /** The socket of the resident that this process's new sessions belong in. */
  static Path socket(Layout layout) throws IOException {
    return Sockets.residents()
        .resolve(ProcessSetting.own().residentOf(newestCode(layout)) + ".sock");
  }

  static Path newestCode(Layout layout) throws IOException {
    return layout.install().resolve("current").toRealPath();
  }

  private void serve() throws IOException {
    Optional<ResidentFiles> claimed =
        ResidentFiles.claim(Sockets.residents(), ProcessSetting.own().residentOf(layout.code()));
    if (claimed.isEmpty()) {
      return;
    }
    try (ResidentFiles files = claimed.get();
        Heartbeat heartbeat = new Heartbeat();
        PipeSlots slots = new PipeSlots(new PipeCommands(layout, sessions, files), life);
        ServerSocketChannel listener = Sockets.bind(files.file("sock"))) {
      files.sweepOthers();
      slots.open();
      Sockets.serve(listener, life, this::open);
      // The command that started this process has the first interval to open its session.
      hasEnded();
      life.arriveAndDeregister();
      do {
        heartbeat.beat();
        sessions.endUnreachable();
        slots.replaceAbandoned();
      } while (!hasEnded());
    }
  }

  /** Waits for at most one interval of the heartbeat. */
  private boolean hasEnded() {
    try {
      life.awaitAdvanceInterruptibly(0, Heartbeat.INTERVAL_SECONDS, SECONDS);
    } catch (InterruptedException | TimeoutException e) {
      // The phaser's own state tells.
    }
    return life.isTerminated();
  }

  private void open(SocketChannel client) throws IOException {
    Open request = Records.read(Sockets.receive(client), Open.class);
    Optional<String> problem = Optional.empty();
    try {
      sessions.endUnreachable();
      sessions.lease(request.session()).close();
    } catch (SessionSocket.Taken elsewhere) {
      // The client finds its socket all the same.
    } catch (Failure e) {
      problem = Optional.of(Failure.describe(e));
    }
    Sockets.send(client, new Opened(problem));
  }
}
