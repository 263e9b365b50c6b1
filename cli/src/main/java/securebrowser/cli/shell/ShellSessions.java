package securebrowser.cli.shell;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import securebrowser.cli.client.SessionTable;
import securebrowser.cli.shell.SessionMessages.Call;
import securebrowser.cli.shell.SessionMessages.Command;
import securebrowser.cli.shell.SessionMessages.Describe;
import securebrowser.cli.shell.SessionMessages.Printed;
import securebrowser.common.Failure;
import securebrowser.common.Records;
import securebrowser.common.SafeFiles;
import securebrowser.common.Threads;

/** The resident's sessions. Each answers on a socket of its own name too. */
final class ShellSessions {
  /** A session with its socket, which keeps the resident alive until it has closed. */
  record Hosted(ShellSession shell, SessionSocket socket, Phaser life)
      implements SessionTable.Member {
    @Override
    public Duration idle() {
      return shell.idle();
    }

    @Override
    public void releaseName() {
      socket.close();
    }

    @Override
    public void close() {
      try {
        shell.close();
      } finally {
        life.arriveAndDeregister();
      }
    }
  }

  private final SessionTable<Hosted> table = new SessionTable<>();
  private final Phaser life;

  ShellSessions(Phaser life) {
    this.life = life;
  }

  boolean has(String name) {
    return table.sessions().containsKey(name);
  }

  /**
   * Opens the session if need be.
   *
   * @throws SessionSocket.Taken if another process has it
   */
  SessionTable<Hosted>.Lease lease(String name) {
    return table.lease(name, () -> SafeFiles.orFail("open the session", () -> open(name)));
  }

  Printed run(String name, Command command, CompletableFuture<Boolean> cancelled) {
    try (SessionTable<Hosted>.Lease lease = lease(name)) {
      return lease.session().shell().run(command, cancelled);
    } catch (Failure e) {
      return Printed.failure(e, command.json());
    }
  }

  /** Ends the sessions whose sockets were removed, as at the user's last logout. */
  void endUnreachable() {
    table
        .sessions()
        .forEach(
            (name, session) -> {
              if (!session.socket().isInPlace()) {
                table.end(name);
              }
            });
  }

  private Hosted open(String name) throws IOException {
    SessionSocket socket = SessionSocket.claim(name);
    ShellSession shell =
        new ShellSession(name, () -> table.end(name).ifPresent(CompletableFuture::join));
    life.register();
    Sockets.serve(socket.listener(), life, client -> answer(name, shell, client));
    return new Hosted(shell, socket, life);
  }

  private void answer(String name, ShellSession shell, SocketChannel client) throws IOException {
    JsonNode request = Sockets.receive(client);
    CompletableFuture<Boolean> cancelled = new CompletableFuture<>();
    Threads.start("hang-up", () -> cancelled.complete(awaitEnd(client)));
    Record answer;
    if (request.has("describe")) {
      answer = shell.describe(Records.read(request, Describe.class).describe());
    } else if (request.has("tool")) {
      try (SessionTable<Hosted>.Lease lease = lease(name)) {
        answer = lease.session().shell().call(Records.read(request, Call.class), cancelled);
      }
    } else {
      answer = run(name, Records.read(request, Command.class), cancelled);
    }
    Sockets.send(client, answer);
  }

  private static boolean awaitEnd(SocketChannel client) {
    try {
      return client.read(ByteBuffer.allocate(1)) < 0;
    } catch (IOException closed) {
      return true;
    }
  }
}
