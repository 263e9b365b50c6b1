package securebrowser.cli.shell;

import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import securebrowser.cli.action.Results;
import securebrowser.cli.system.Terminal;
import securebrowser.common.json.Json;

/** The shell's sessions. */
@Command(name = "session", description = "Look at the sessions that browser commands keep.")
public final class SessionCommand {
  @Command(description = "List your running sessions and their tabs.")
  void list(@Option(names = "--json", description = "Print JSON.") boolean json)
      throws IOException {
    Json sessions = Json.array();
    try (Stream<Path> files = Files.list(Sockets.directory())) {
      for (Path socket :
          files.filter(file -> file.toString().endsWith(".sock")).sorted().toList()) {
        try (SocketChannel channel = Sockets.connect(socket).orElseThrow(EOFException::new)) {
          Sockets.send(channel, Json.object().put("describe", true));
          sessions.add(
              Sockets.receive(channel)
                  .put("name", socket.getFileName().toString().replaceFirst("\\.sock$", "")));
        } catch (IOException stale) {
          // The next command of that session replaces it.
        }
      }
    }
    if (json) {
      System.out.println(Results.success(Json.object().put("sessions", sessions)));
      return;
    }
    sessions
        .items()
        .forEach(
            session ->
                session.put(
                    "tabs",
                    Json.array(
                        session.get("tabs").items().stream().map(tab -> tab.get("url")).toList())));
    Terminal.list(sessions, false, "No session is running.", "name", "profile", "pid", "tabs");
  }
}
