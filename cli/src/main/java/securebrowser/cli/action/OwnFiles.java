package securebrowser.cli.action;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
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
import securebrowser.cli.client.LocalExchange;
import securebrowser.common.Text;
import securebrowser.config.json.Trees;
import securebrowser.console.CodedFailure;
import securebrowser.console.Host;
import securebrowser.mcp.ToolResult;

/** Moves the caller's own files through the exchange, and leaves nothing there. */
final class OwnFiles {
  private OwnFiles() {}

  static ToolResult.Data upload(ActionCall step) {
    JsonNode files = step.arguments().path("files");
    if (step.directory().isEmpty()) {
      return step.act("set_files", step.target().set("paths", files));
    }
    LocalExchange exchange = new LocalExchange(Host.layout().exchange());
    List<String> staged = new ArrayList<>();
    try {
      for (JsonNode file : files) {
        staged.add(exchange.stage(step.directory().get().resolve(file.asText())));
      }
      return step.act("set_files", step.target().set("paths", Trees.strings(staged)));
    } finally {
      staged.forEach(exchange::discard);
    }
  }

  static JsonNode save(ActionCall step, String tool, ObjectNode arguments) {
    requireDestination(step);
    return fetched(step, step.callForFile(tool, arguments.put("filename", step.text("path"))));
  }

  static JsonNode download(ActionCall step) {
    requireDestination(step);
    ToolResult.Data result = step.callForFile("browser_click", step.target());
    if (result.files().isEmpty()
        && result.notes().stream().noneMatch(note -> note.startsWith("Download "))) {
      result =
          step.callForFile(
              "secure_act",
              Trees.object()
                  .put("action", "wait_download")
                  .put("timeout", Objects.requireNonNullElse(step.seconds(), 30.0)));
    }
    return fetched(step, result);
  }

  private static Optional<Path> destination(ActionCall step) {
    return step.directory()
        .filter(directory -> step.has("path"))
        .map(directory -> directory.resolve(step.text("path", "")).normalize());
  }

  private static void requireDestination(ActionCall step) {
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

  private static JsonNode fetched(ActionCall step, ToolResult.Data result) {
    List<String> files = result.files();
    if (files.isEmpty()) {
      throw new CodedFailure(
          CodedFailure.FILE,
          "no file arrived. "
              + result.notes().stream()
                  .map(note -> result.worded(note, step.words()))
                  .collect(joining(" ")));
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
      return TextNode.valueOf(wanted.orElse(source).toString());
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
