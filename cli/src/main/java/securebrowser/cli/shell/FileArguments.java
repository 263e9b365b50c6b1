package securebrowser.cli.shell;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import securebrowser.common.SafeFiles;
import securebrowser.common.Text;
import securebrowser.console.CodedFailure;
import securebrowser.mcp.table.Action;

/**
 * Refuses the files that the resident cannot open on a command's behalf. In /proc it would find its
 * own descriptors and not the command's, and a pipe or a device could hold it for ever.
 */
final class FileArguments {
  private static final int MAX_LINKS = 40;

  private FileArguments() {}

  static void check(Action action, JsonNode arguments, Path directory) {
    Iterable<JsonNode> written =
        switch (action) {
          case SET_INPUT_FILES -> arguments.path("files");
          case SCREENSHOT, PDF, DOWNLOAD, REQUEST, CAPTURE, SAVE_FLOW ->
              List.of(arguments.path("path"));
          default -> List.of();
        };
    for (JsonNode name : written) {
      if (name.isTextual()) {
        Path file = directory.resolve(name.asText());
        // The two differ where ".." follows a link, and a destination is opened as the second.
        check(file);
        check(file.normalize());
      }
    }
  }

  private static void check(Path file) {
    if (SafeFiles.orFail("read a link", () -> leadsIntoProc(file, MAX_LINKS))) {
      throw refusal(
          file, "leads into /proc, and a session does not have this command's descriptors");
    }
    if (Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file)) {
      throw refusal(file, "is a pipe, a socket or a device");
    }
  }

  // One name at a time, since the real path of /dev/fd/3 no longer shows the way that it took.
  private static boolean leadsIntoProc(Path file, int linksLeft) throws IOException {
    Path reached = Path.of("/");
    for (int count = 1; count <= file.getNameCount(); count++) {
      reached = reached.resolve(file.getName(count - 1)).normalize();
      if (reached.startsWith("/proc")) {
        return true;
      }
      if (Files.isSymbolicLink(reached)) {
        Path target = reached.resolveSibling(Files.readSymbolicLink(reached));
        Path onward =
            count == file.getNameCount()
                ? target
                : target.resolve(file.subpath(count, file.getNameCount()));
        return linksLeft > 0 && leadsIntoProc(onward, linksLeft - 1);
      }
    }
    return false;
  }

  private static CodedFailure refusal(Path file, String reason) {
    return new CodedFailure(
        CodedFailure.FILE, Text.quote(file.toString()) + " " + reason + "; name an ordinary file");
  }
}
