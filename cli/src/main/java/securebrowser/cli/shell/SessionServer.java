package securebrowser.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import securebrowser.cli.action.Action;
import securebrowser.cli.action.Actions;
import securebrowser.cli.action.Results;
import securebrowser.cli.action.Step;
import securebrowser.cli.client.CodedFailure;
import securebrowser.cli.client.GateConnection;
import securebrowser.cli.client.GateClient;
import securebrowser.cli.system.Host;
import securebrowser.cli.system.Terminal;
import securebrowser.common.Arguments;
import securebrowser.common.Failure;
import securebrowser.common.ProfileName;
import securebrowser.common.config.Config;
import securebrowser.common.json.Json;
import securebrowser.common.json.UserJson;
import securebrowser.mcp.ToolCall;
import securebrowser.common.os.SafeFiles;
import securebrowser.common.os.Threads;

/** The background process of one shell session. It keeps a gate, and runs one command at a time. */
public final class SessionServer {
  private static final Duration UNUSED = Duration.ofSeconds(5);

  private final Path socket;
  private final ReentrantLock turn = new ReentrantLock(true);
  private volatile @Nullable GateConnection gate;
  private volatile String profile = "";
  private Duration idle = UNUSED;
  private long usedAt = System.nanoTime();
  private volatile boolean closed;

  private SessionServer(Path socket) {
    this.socket = socket;
  }

  public static int run(String session) {
    try {
      Path socket = Sockets.of(session);
      try (FileChannel lock = SafeFiles.openPrivate(socket.resolveSibling(session + ".lock"));
          ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
        if (lock.tryLock() != null) {
          Files.deleteIfExists(socket);
          listener.bind(UnixDomainSocketAddress.of(socket));
          new SessionServer(socket).serve(listener);
        }
        return 0;
      }
    } catch (IOException | Failure e) {
      return Terminal.fail(e, false);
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
    Optional.ofNullable(gate).ifPresent(GateConnection::close);
  }

  /** Keeps the turn once it is over, so that no further command starts. */
  private boolean isOver() {
    if (!turn.tryLock()) {
      return false;
    }
    boolean over = closed || System.nanoTime() - usedAt > idle.toNanos() || !Files.exists(socket);
    if (!over) {
      turn.unlock();
    }
    return over;
  }

  private void answer(SocketChannel client) {
    try (client) {
      Json request = Sockets.receive(client);
      CompletableFuture<Boolean> cancelled = new CompletableFuture<>();
      Threads.start("hang-up", () -> cancelled.complete(awaitEnd(client)));
      if (request.has("describe")) {
        Sockets.send(client, describe());
        return;
      }
      turn.lock();
      try {
        Sockets.send(client, outcome(request, cancelled));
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

  private Json describe() {
    GateConnection running = gate;
    Json tabs = Json.array();
    try {
      if (running != null && !turn.isLocked()) {
        tabs = running.structured("secure_read", Json.object().put("what", "tabs")).get("value");
      }
    } catch (Failure busyOrRefused) {
      // The session is listed without its tabs.
    }
    return Json.object()
        .put("profile", profile)
        .put("pid", ProcessHandle.current().pid())
        .put("tabs", tabs);
  }

  private Json outcome(Json request, CompletableFuture<Boolean> cancelled) {
    boolean json = request.get("json").isTrue();
    List<String> notes = new ArrayList<>();
    Json outcome = Json.object();
    try {
      if (request.has("tool")) {
        return outcome.put(
            "result",
            gate(request)
                .call(
                    new ToolCall(
                        request.get("tool").asString(),
                        request.get("arguments"),
                        true,
                        cancelled)));
      }
      outcome.put("status", 0).put("out", command(request, cancelled, notes) + "\n").put("err", "");
    } catch (IOException | RuntimeException e) {
      outcome
          .put("status", Terminal.statusOf(e))
          .put("out", "")
          .put("err", "")
          .put(json ? "out" : "err", Terminal.failure(e, json) + "\n");
    }
    return outcome.put(
        "err",
        notes.stream()
                .distinct()
                .map(note -> "note: " + Terminal.harmless(note) + "\n")
                .collect(joining())
            + outcome.get("err").asString());
  }

  private String command(Json request, CompletableFuture<Boolean> cancelled, List<String> notes)
      throws IOException {
    boolean json = request.get("json").isTrue();
    Json step = Verbs.parse(request.get("words").asStrings());
    if (step.get("action").asString().equals("close")) {
      closed = true;
      Files.deleteIfExists(socket);
      Optional.ofNullable(gate).ifPresent(GateConnection::close);
      return json ? Results.success(Json.object().put("closed", true)) : "Closed";
    }
    Action action = Actions.named(step.get("action").asString());
    Json arguments;
    try {
      arguments = action.check(UserJson.parse("", step.toString().getBytes(UTF_8)));
    } catch (Failure e) {
      throw new Arguments.Wrong(Failure.describe(e).replaceFirst("^: line 1: ", ""));
    }
    return Results.show(
        action,
        action.run(
            new Step(
                gate(request),
                arguments,
                Optional.of(Path.of(request.get("directory").asString())),
                cancelled,
                notes)),
        json);
  }

  private GateConnection gate(Json request) {
    String wanted = request.get("profile").asString(profile);
    if (!profile.isEmpty() && !wanted.equals(profile)) {
      throw new CodedFailure(
          CodedFailure.REFUSED,
          "this session has the profile " + profile + "; close it, or name another with --session");
    }
    GateConnection running = gate;
    if (running == null || !running.isAlive()) {
      Config config = Host.config();
      ProfileName name =
          config.choose(Optional.of(wanted).filter(text -> !text.isEmpty()).map(ProfileName::new));
      running = GateClient.start(config.layout(), Optional.of(name));
      gate = running;
      profile = name.value();
      idle = config.profile(name).browser().idle();
    }
    return running;
  }
}
