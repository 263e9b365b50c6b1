package securebrowser.cli.action;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import securebrowser.cli.client.CodedFailure;
import securebrowser.cli.client.Staging;
import securebrowser.cli.system.Host;
import securebrowser.common.Text;
import securebrowser.common.json.Json;
import securebrowser.common.os.SafeFiles;

/** Moves the caller's own files through the exchange, and leaves nothing there. */
final class OwnFiles {
  private OwnFiles() {}

  static Json upload(Step step) {
    if (step.directory().isEmpty()) {
      return step.act("set_files", step.target().put("paths", step.get("files")));
    }
    List<Path> folders = new ArrayList<>();
    try {
      Json staged = Json.array();
      // A folder each, so that every file keeps its name.
      for (String file : step.get("files").asStrings()) {
        Path folder = Staging.newFolder(Host.layout().exchange());
        folders.add(folder);
        staged.add(Staging.put(step.directory().get().resolve(file), folder).toString());
      }
      return step.act("set_files", step.target().put("paths", staged));
    } finally {
      folders.forEach(
          folder ->
              SafeFiles.orFail(
                  "clean the exchange",
                  () -> {
                    SafeFiles.deleteTree(folder);
                    return true;
                  }));
    }
  }

  static Json save(Step step, String tool, Json arguments) {
    requireDestination(step);
    return fetched(step, step.call(tool, arguments.put("filename", step.get("path"))));
  }

  static Json download(Step step) {
    requireDestination(step);
    Json result = step.call("browser_click", step.target());
    if (result.get("files").items().isEmpty()
        && result.get("notes").asStrings().stream()
            .noneMatch(note -> note.startsWith("Download "))) {
      result =
          step.call(
              "secure_act",
              Json.object()
                  .put("action", "wait_download")
                  .put("timeout", step.timeout().isPresent() ? step.timeout() : Json.of(30)));
    }
    return fetched(step, result);
  }

  private static Optional<Path> destination(Step step) {
    return step.directory()
        .filter(directory -> step.get("path").isPresent())
        .map(directory -> directory.resolve(step.get("path").asString()).normalize());
  }

  private static void requireDestination(Step step) {
    destination(step)
        .ifPresent(
            path -> {
              try {
                if (!Files.isWritable(
                    Files.isDirectory(path)
                        ? path
                        : Files.createDirectories(Objects.requireNonNull(path.getParent())))) {
                  throw new AccessDeniedException("");
                }
              } catch (IOException e) {
                throw new CodedFailure(
                    CodedFailure.FILE,
                    "cannot write " + Text.quote(path.toString()) + "; choose another path");
              }
            });
  }

  private static Json fetched(Step step, Json result) {
    List<String> files = result.get("files").asStrings();
    if (files.isEmpty()) {
      throw new CodedFailure(
          CodedFailure.FILE,
          "no file arrived. " + String.join(" ", result.get("notes").asStrings()));
    }
    Path source = Path.of(files.get(files.size() - 1));
    Optional<Path> wanted =
        destination(step)
            .map(path -> Files.isDirectory(path) ? path.resolve(source.getFileName()) : path);
    try {
      if (wanted.isPresent() && !wanted.get().equals(source)) {
        try (InputStream in = Files.newInputStream(source, NOFOLLOW_LINKS);
            OutputStream out = Files.newOutputStream(wanted.get())) {
          in.transferTo(out);
        }
        Files.delete(source);
      }
      return Json.of(wanted.orElse(source).toString());
    } catch (IOException e) {
      throw new CodedFailure(
          CodedFailure.FILE,
          "cannot write "
              + Text.quote(wanted.orElse(source).toString())
              + "; the file is still at "
              + source);
    }
  }
}
