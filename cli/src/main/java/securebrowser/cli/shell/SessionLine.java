package securebrowser.cli.shell;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import securebrowser.common.Futures;
import securebrowser.common.Threads;
import securebrowser.config.json.Trees;
import securebrowser.console.CodedFailure;
import securebrowser.console.Host;

/** The way to a session's process, which is started if it is not running. */
final class SessionLine {
  private static final long START_NANOS = SECONDS.toNanos(30);
  private static final long RESPAWN_NANOS = SECONDS.toNanos(3);
  private static final int PROBE_AFTER_SECONDS = 5;
  private static final int PROBE_SECONDS = 30;

  private SessionLine() {}

  /** Sends one request. {@code command} is its words, if it has any. */
  static JsonNode ask(String session, JsonNode request, List<String> command) {
    try (SocketChannel channel = connect(session, command)) {
      return exchange(session, channel, request);
    } catch (IOException e) {
      throw new CodedFailure(
          CodedFailure.GATE_FAILED,
          "the session ended before it answered, so the command may have run; the next one starts a new session");
    }
  }

  /** Waits for the answer as long as the session's process shows life, and ends one that hangs. */
  static JsonNode exchange(String session, SocketChannel channel, JsonNode request)
      throws IOException {
    Future<JsonNode> answer = Threads.submit("answer", () -> Sockets.ask(channel, request));
    while (!Futures.await(answer, PROBE_AFTER_SECONDS)) {
      if (!Futures.await(Threads.submit("probe", () -> probe(session)), PROBE_SECONDS)
          && !answer.isDone()) {
        kill(session);
        throw new IOException("the session hangs");
      }
    }
    return Futures.resultOf(answer);
  }

  private static JsonNode probe(String session) throws IOException {
    try (SocketChannel channel =
        SocketChannel.open(UnixDomainSocketAddress.of(Sockets.of(session)))) {
      return Sockets.ask(channel, Trees.object().put("describe", false));
    }
  }

  // The number is that of the server's own namespace, so the command line has to agree.
  private static void kill(String session) throws IOException {
    String pid = Files.readString(Sockets.lockOf(session));
    ProcessHandle.allProcesses()
        .filter(process -> Long.toString(process.pid()).equals(pid))
        .filter(
            process ->
                process.info().commandLine().orElse("").endsWith(" session-server " + session))
        .forEach(ProcessHandle::destroyForcibly);
  }

  private static SocketChannel connect(String session, List<String> command) throws IOException {
    Path socket = Sockets.of(session);
    Optional<SocketChannel> channel = Sockets.connect(socket);
    if (channel.isEmpty()
        && !command.isEmpty()
        && Verbs.parse(command).path("action").asText().equals(Verbs.CLOSE)) {
      throw new CodedFailure(
          "no_session",
          "the session "
              + session
              + " is not running, so nothing was closed; see: secure-browser session list");
    }
    for (long start = System.nanoTime(), spawnAt = start;
        channel.isEmpty();
        channel = Sockets.connect(socket)) {
      if (System.nanoTime() - start > START_NANOS) {
        throw new CodedFailure(
            CodedFailure.GATE_FAILED,
            "the session's background process did not start; run: secure-browser status");
      }
      // Again after a while: the first may have lost the lock to one that was just leaving.
      if (System.nanoTime() >= spawnAt) {
        new ProcessBuilder(
                "setsid",
                "--fork",
                Host.layout().launcher("secure-browser").toString(),
                "session-server",
                session)
            .directory(new File("/"))
            .redirectInput(new File("/dev/null"))
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
        spawnAt = System.nanoTime() + RESPAWN_NANOS;
      }
      LockSupport.parkNanos(15_000_000);
    }
    return channel.get();
  }
}
