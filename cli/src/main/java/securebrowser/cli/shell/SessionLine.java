package securebrowser.cli.shell;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import securebrowser.cli.client.CodedFailure;
import securebrowser.cli.system.Host;

/** The way to a session's process, which is started if it is not running. */
final class SessionLine {
  private static final long START_MILLIS = 30_000;

  private SessionLine() {}

  /** Sends one request. {@code command} is its words, if it has any. */
  static JsonNode ask(String session, JsonNode request, List<String> command) {
    try (SocketChannel channel = connect(session, command)) {
      Sockets.send(channel, request);
      return Sockets.receive(channel);
    } catch (IOException e) {
      throw new CodedFailure(
          CodedFailure.GATE_FAILED,
          "the session ended before it answered, so the command may have run; the next one starts a new session");
    }
  }

  private static SocketChannel connect(String session, List<String> command) throws IOException {
    Path socket = Sockets.of(session);
    Optional<SocketChannel> channel = Sockets.connect(socket);
    if (channel.isEmpty()
        && !command.isEmpty()
        && Verbs.parse(command).path("action").asText().equals("close")) {
      throw new CodedFailure(
          "no_session",
          "the session "
              + session
              + " is not running, so nothing was closed; see: secure-browser session list");
    }
    for (long start = System.currentTimeMillis(), spawned = 0;
        channel.isEmpty();
        channel = Sockets.connect(socket)) {
      if (System.currentTimeMillis() - start > START_MILLIS) {
        throw new CodedFailure(
            CodedFailure.GATE_FAILED,
            "the session's background process did not start; run: secure-browser status");
      }
      // Again after a while: the first may have lost the lock to one that was just leaving.
      if (System.currentTimeMillis() - spawned > 3000) {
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
        spawned = System.currentTimeMillis();
      }
      LockSupport.parkNanos(15_000_000);
    }
    return channel.get();
  }
}
