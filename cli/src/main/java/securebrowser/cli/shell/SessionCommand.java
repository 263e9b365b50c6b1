package securebrowser.cli.shell;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import securebrowser.cli.action.Tab;
import securebrowser.cli.shell.SessionMessages.Describe;
import securebrowser.cli.shell.SessionMessages.Description;
import securebrowser.common.Records;
import securebrowser.console.JsonOption;
import securebrowser.console.JsonOutput;
import securebrowser.console.TextTable;

/** The shell's sessions. */
@Command(name = "session", description = "Look at the sessions that browser commands keep.")
public final class SessionCommand {
  private record Listed(
      String profile, long pid, List<Tab> tabs, String name, Optional<String> browser) {
    Row row() {
      return new Row(name, browser.orElse(profile), pid, tabs.stream().map(Tab::url).toList());
    }
  }

  private record Row(String name, String profile, long pid, List<String> tabs) {}

  @Command(description = "List your running sessions and their tabs.")
  void list(@Mixin JsonOption json) throws IOException {
    List<Listed> sessions = new ArrayList<>();
    try (Stream<Path> files = Files.list(Sockets.directory())) {
      for (Path socket :
          files.filter(file -> file.toString().endsWith(".sock")).sorted().toList()) {
        try (SocketChannel channel = Sockets.connect(socket).orElseThrow(EOFException::new)) {
          String name = socket.getFileName().toString().replaceFirst("\\.sock$", "");
          JsonNode answer = Sockets.ask(channel, new Describe(true));
          Description session = Records.read(answer, Description.class);
          sessions.add(
              new Listed(
                  session.profile(), session.pid(), session.tabs(), name, session.browser()));
        } catch (IOException stale) {
          // The next command of that session replaces it.
        }
      }
    }
    if (json.isGiven()) {
      System.out.println(JsonOutput.success(Map.of("sessions", sessions)));
    } else {
      TextTable.print(
          sessions.stream().map(Listed::row).toList(),
          false,
          "No session is running.",
          "name",
          "profile",
          "pid",
          "tabs");
    }
  }
}
