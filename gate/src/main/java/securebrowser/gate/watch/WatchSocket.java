package securebrowser.gate.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import securebrowser.common.Failure;
import securebrowser.common.Origin;
import securebrowser.common.json.Json;
import securebrowser.common.os.LineReader;
import securebrowser.mcp.RpcRequest;
import securebrowser.common.os.Threads;
import securebrowser.gate.policy.ToolError;
import securebrowser.gate.tools.Call;

/**
 * The gate's end of {@code sudo secure-browser watch}: a socket in the secrets user's private
 * directory. A person has control for as long as the connection that took it stays open.
 */
final class WatchSocket {
  private static final Duration LIMIT = Duration.ofSeconds(30);

  private final Call.Context context;
  private final ReentrantLock turn;
  private final Path socket;
  private final AtomicBoolean taken = new AtomicBoolean();
  private volatile CompletableFuture<Boolean> running = new CompletableFuture<>();

  WatchSocket(Call.Context context, ReentrantLock turn, Path socket) {
    this.context = context;
    this.turn = turn;
    this.socket = socket;
  }

  boolean isTaken() {
    return taken.get();
  }

  /** Lets a call begin. The result completes when the client cancels it or a person takes over. */
  CompletableFuture<Boolean> admit(CompletableFuture<Boolean> cancelled) {
    running = cancelled.copy();
    requireFree();
    return running;
  }

  void requireFree() {
    if (isTaken()) {
      throw new ToolError(
          ToolError.Code.TAKEN_OVER,
          "a person has taken over this browser; wait, then try again, and take a new snapshot");
    }
  }

  void listen() {
    Threads.start(
        "watch",
        () -> {
          try (ServerSocketChannel listener =
              ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            Files.deleteIfExists(socket);
            listener.bind(UnixDomainSocketAddress.of(socket));
            while (true) {
              SocketChannel person = listener.accept();
              Threads.start("watcher", () -> serve(person));
            }
          } catch (IOException e) {
            System.err.println("this session cannot be watched; run: secure-browser status");
          }
        });
  }

  private void serve(SocketChannel person) {
    boolean control = false;
    boolean casting = false;
    try (person) {
      LineReader lines = new LineReader(Channels.newInputStream(person), RpcRequest.MAX_BYTES);
      for (Optional<byte[]> line = lines.next(); line.isPresent(); line = lines.next()) {
        Json message = Json.parse(line.get());
        String what = message.get("ask").asString();
        control |= what.equals("take") && take();
        casting |= what.equals("frame");
        Json answer =
            switch (what) {
              case "tabs" -> ask(what, message);
              case "frame" -> frame();
              case "input", "select" -> control ? ask(what, message) : Json.NULL;
              default -> Json.of(control);
            };
        Channels.newOutputStream(person).write((answer + "\n").getBytes(UTF_8));
      }
    } catch (IOException | Failure goneOrNoBrowser) {
      // Closing the connection tells the watcher.
    }
    if (control) {
      handBack();
    }
    if (casting && context.session().running().isPresent()) {
      ask("stop", Json.object());
    }
  }

  /**
   * The person gets control only once the running call has stopped, so that it sees nothing of
   * theirs.
   */
  private boolean take() {
    context.audit().record("taken over", Json.object());
    if (taken.getAndSet(true)) {
      return false;
    }
    running.complete(true);
    turn.lock();
    try {
      return true;
    } finally {
      turn.unlock();
    }
  }

  private void handBack() {
    turn.lock();
    try {
      ask("clear", Json.object());
      context.audit().record("handed back", Json.object());
    } catch (Failure notCleared) {
      context.session().close();
    } finally {
      context.changes().forget();
      taken.set(false);
      turn.unlock();
    }
  }

  private Json frame() {
    Json reply = ask("frame", Json.object());
    Optional<Origin> origin = Origin.ofUrl(reply.get("url").asString(""));
    return reply
        .put("origin", origin.map(Origin::toString).orElse("no web origin"))
        .put(
            "registered",
            origin.filter(context.session().setup().network().registered()::contains).isPresent());
  }

  private Json ask(String what, Json params) {
    return context
        .session()
        .running()
        .orElseThrow(() -> new Failure("no browser is open"))
        .call("watch." + what, params, LIMIT);
  }
}
