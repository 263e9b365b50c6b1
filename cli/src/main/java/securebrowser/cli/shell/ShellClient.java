package securebrowser.cli.shell;

import java.io.File;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import securebrowser.cli.action.Recording;
import securebrowser.cli.client.CodedFailure;
import securebrowser.cli.client.GateConnection;
import securebrowser.cli.system.Host;
import securebrowser.cli.system.Terminal;
import securebrowser.common.Failure;
import securebrowser.common.ProfileName;
import securebrowser.common.json.Json;
import securebrowser.common.json.UserText;
import securebrowser.mcp.ToolCall;

/**
 * The short-lived end of a browser command: it hands its words to the session's process and prints
 * the answer.
 */
public final class ShellClient {
  // Not taken from Verbs, whose loading would slow every command. A test keeps the two alike.
  static final List<String> VERBS =
      List.of(
          ("open back forward reload close tab snapshot click dblclick fill type press hover focus check uncheck select drag"
                  + " scroll scrollintoview dialog upload download get is find wait eval screenshot pdf console network set")
              .split(" ", -1));
  private static final long START_MILLIS = 30_000;

  private ShellClient() {}

  public static boolean handles(List<String> line) {
    int first = 0;
    while (first < line.size() && line.get(first).startsWith("--")) {
      first += List.of("--session", "--profile").contains(line.get(first)) ? 2 : 1;
    }
    return first < line.size()
        && VERBS.contains(line.get(first))
        && !new Words(line, "").flag("--help", "-h");
  }

  public static int run(List<String> line) {
    Words words =
        new Words(line, "secure-browser COMMAND [--json] [--session NAME] [--profile NAME]");
    boolean json = words.flag("--json");
    try {
      Json profile = words.option("--profile");
      String session =
          words
              .option("--session")
              .asString(
                  Host.variable("SECURE_BROWSER_SESSION").orElse(profile.asString("default")));
      boolean fromInput = words.flag("--stdin");
      List<String> command = new ArrayList<>(words.remaining());
      if (fromInput) {
        command.addAll(List.of("--", UserText.decode(Host.read("-"))));
      }
      if (command.size() == 3 && command.subList(0, 2).equals(List.of("network", "show"))) {
        Terminal.list(
            Recording.load(command.get(2)),
            json,
            "No request was recorded.",
            "method",
            "status",
            "url",
            "request_body",
            "response_body");
        return 0;
      }
      Json answer =
          ask(
              session,
              Json.object()
                  .put("words", Json.strings(command))
                  .put("json", json)
                  .put("profile", profile)
                  .put("directory", System.getProperty("user.dir")));
      System.err.print(answer.get("err").asString());
      System.out.print(answer.get("out").asString());
      return (int) answer.get("status").asLong();
    } catch (IOException | Failure e) {
      return Terminal.fail(e, json);
    }
  }

  /** A session's gate, for a flow. Closing it leaves the session running. */
  public static GateConnection gateOf(String session, Optional<ProfileName> profile) {
    return new GateConnection() {
      @Override
      public Json call(ToolCall call) {
        Json answer =
            ask(
                session,
                Json.object()
                    .put("tool", call.name())
                    .put("arguments", call.arguments())
                    .put(
                        "profile",
                        profile.map(name -> Json.of(name.value())).orElse(Json.MISSING)));
        if (!answer.has("result")) {
          throw new Failure(
              answer.get("err").asString().strip().replaceFirst("^secure-browser: ", ""));
        }
        return answer.get("result");
      }

      @Override
      public Json tools() {
        throw new Failure("a shell session lists no tools");
      }

      @Override
      public boolean isAlive() {
        return true;
      }

      @Override
      public void close() {}
    };
  }

  private static Json ask(String session, Json request) {
    try (SocketChannel channel = connect(session, request.get("words").asStrings())) {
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
        && Verbs.parse(command).get("action").asString().equals("close")) {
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
