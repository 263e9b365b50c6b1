package securebrowser.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import securebrowser.cli.shell.SessionMessages.Call;
import securebrowser.cli.shell.SessionMessages.Command;
import securebrowser.common.Failure;
import securebrowser.common.Records;
import securebrowser.common.SafeFiles;
import securebrowser.common.Threads;
import securebrowser.console.ErrorOutput;

/** The background process of one shell session. It listens, and admits one command at a time. */
public final class SessionServer {

  private final Path socket;
  private final ReentrantLock turn = new ReentrantLock(true);
  private final ShellSession session;
  private long usedAt = System.nanoTime();
  private volatile boolean closed;

  private SessionServer(String name, Path socket) {
    this.session = new ShellSession(name, this::stopServing);
    this.socket = socket;
  }

  public static int run(String name) {
    try {
      Path socket = Sockets.of(name);
      try (FileChannel lock = SafeFiles.openPrivate(Sockets.lockOf(name));
          ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
        if (lock.tryLock() != null) {
          lock.truncate(0).write(UTF_8.encode(Long.toString(ProcessHandle.current().pid())));
          Files.deleteIfExists(socket);
          listener.bind(UnixDomainSocketAddress.of(socket));
          new SessionServer(name, socket).serve(listener);
        }
        return 0;
      }
    } catch (IOException | Failure e) {
      return ErrorOutput.fail(e, false);
    }
  }

  private void serve(ServerSocketChannel listener) throws IOException {
    Threads.start(
        "commands",
        () -> {
          try {
            while (true) {
              SocketChannel client = listener.accept();
              Threads.start("command", () -> answer(client));
            }
          } catch (IOException listenerClosed) {
            closed = true;
          }
        });
    do {
      LockSupport.parkNanos(50_000_000);
    } while (!isOver());
    Files.deleteIfExists(socket);
    session.closeGate();
  }

  private void stopServing() throws IOException {
    closed = true;
    Files.deleteIfExists(socket);
  }

  /** Keeps the turn once it is over, so that no further command starts. */
  private boolean isOver() {
    if (!turn.tryLock()) {
      return false;
    }
    boolean over =
        closed || System.nanoTime() - usedAt > session.idle().toNanos() || !Files.exists(socket);
    if (!over) {
      turn.unlock();
    }
    return over;
  }

  private void answer(SocketChannel client) {
    try (client) {
      JsonNode request = Sockets.receive(client);
      CompletableFuture<Boolean> cancelled = new CompletableFuture<>();
      Threads.start("hang-up", () -> cancelled.complete(awaitEnd(client)));
      if (request.has("describe")) {
        boolean withTabs = request.path("describe").asBoolean() && !turn.isLocked();
        Sockets.send(client, Records.tree(session.describe(withTabs)));
        return;
      }
      turn.lock();
      try {
        Record answer =
            request.has("tool")
                ? session.call(Records.read(request, Call.class), cancelled)
                : session.run(Records.read(request, Command.class), cancelled);
        Sockets.send(client, Records.tree(answer));
      } finally {
        usedAt = System.nanoTime();
        turn.unlock();
      }
    } catch (IOException | Failure clientGone) {
      // There is nobody to tell.
    }
  }

  private static boolean awaitEnd(SocketChannel client) {
    try {
      return client.read(ByteBuffer.allocate(1)) < 0;
    } catch (IOException closed) {
      return true;
    }
  }
}
