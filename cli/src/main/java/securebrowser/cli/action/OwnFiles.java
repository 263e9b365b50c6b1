package securebrowser.cli.action;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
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
import java.util.function.UnaryOperator;
import securebrowser.cli.client.LocalExchange;
import securebrowser.common.Arguments;
import securebrowser.common.Text;
import securebrowser.config.json.Trees;
import securebrowser.console.CodedFailure;
import securebrowser.console.Host;
import securebrowser.mcp.ToolResult;
import securebrowser.mcp.table.CodedMessage;
import securebrowser.mcp.table.Operation;
import securebrowser.mcp.table.Tool;
import securebrowser.mcp.table.Tool.FixedFunction;

/** Moves the caller's own files through the exchange, and leaves nothing there. */
final class OwnFiles {
  private OwnFiles() {}

  static JsonNode upload(ActionCall step) {
    Operation operation = step.has("selector") ? step.operation() : Tool.BROWSER_FILE_UPLOAD;
    if (step.directory().isEmpty()) {
      return step.act(operation, step.toolArguments());
    }
    LocalExchange exchange = new LocalExchange(Host.exchange());
    List<String> staged = new ArrayList<>();
    try {
      for (JsonNode file : step.arguments().path("files")) {
        staged.add(exchange.stage(step.directory().get().resolve(file.asText())));
      }
      return step.act(operation, step.target().set("paths", Trees.strings(staged)));
    } finally {
      staged.forEach(exchange::discard);
    }
  }

  /** Before the action, which should not run if its file has nowhere to go. */
  static void prepareDestination(ActionCall step) {
    destination(step).ifPresent(OwnFiles::requireWritable);
  }

  static JsonNode save(ActionCall step) {
    prepareDestination(step);
    return fetched(step, step.callForFile(step.operation(), step.toolArguments()));
  }

  static JsonNode download(ActionCall step) {
    prepareDestination(step);
    // A click has no filename, by which the other steps ask for a place in the project.
    UnaryOperator<String> toProject =
        step.gate().saverTo(step.text("path", "")).orElse(UnaryOperator.identity());
    ToolResult.Data result = step.callForFile(step.operation(), step.target());
    if (result.files().isEmpty()
        && result.messages().values().stream()
            .noneMatch(note -> note.code() == CodedMessage.Code.DOWNLOAD_FAILED)) {
      double seconds = step.toolArguments().path("timeout").asDouble(30);
      result =
          step.callForFile(FixedFunction.WAIT_DOWNLOAD, Trees.object().put("timeout", seconds));
    }
    return TextNode.valueOf(toProject.apply(fetched(step, result).asText()));
  }

  /** Returns the list of the flow's steps. With no path, it saves nothing. */
  static JsonNode saveFlow(ActionCall step) {
    SavedFlow flow = new SavedFlow(step.read(FixedFunction.FLOW, Trees.object()), step.arguments());
    if (!step.has("path")) {
      return TextNode.valueOf(flow.listing());
    }
    Path file =
        destination(step)
            .orElseThrow(
                () ->
                    new Arguments.Wrong(
                        "save_flow writes your own file, so it works only from the shell; use secure_flow"));
    byte[] content = flow.content();
    prepareDestination(step);
    try {
      Files.write(file, content);
    } catch (IOException e) {
      throw new CodedFailure(
          CodedFailure.FILE, "cannot write " + Text.quote(file.toString()) + "; name another file");
    }
    return TextNode.valueOf(flow.listing() + "\nSaved as " + file);
  }

  private static Optional<Path> destination(ActionCall step) {
    return step.directory()
        .filter(directory -> step.has("path"))
        .map(directory -> directory.resolve(step.text("path", "")).normalize());
  }

  private static void requireWritable(Path path) {
    try {
      Path folder =
          Files.isDirectory(path)
              ? path
              : Files.createDirectories(Objects.requireNonNull(path.getParent()));
      if (!Files.isWritable(folder)) {
        throw new AccessDeniedException("");
      }
    } catch (IOException e) {
      throw new CodedFailure(
          CodedFailure.FILE,
          "cannot write " + Text.quote(path.toString()) + "; choose another path");
    }
  }

  /** Moves the result's last file to where the step wants it, and returns its path. */
  static JsonNode fetched(ActionCall step, ToolResult.Data result) {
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
    Path wanted =
        destination(step)
            .map(path -> Files.isDirectory(path) ? path.resolve(source.getFileName()) : path)
            .orElse(source);
    try {
      if (!wanted.equals(source)) {
        // In a directory the site chooses the name, which may be that of a pipe with no reader.
        if (destination(step).filter(Files::isDirectory).isPresent()
            && Files.exists(wanted)
            && !Files.isRegularFile(wanted)) {
          throw new IOException("not a regular file");
        }
        try (InputStream in = Files.newInputStream(source, NOFOLLOW_LINKS);
            OutputStream out = Files.newOutputStream(wanted)) {
          in.transferTo(out);
        }
        Files.delete(source);
      }
      return TextNode.valueOf(wanted.toString());
    } catch (IOException e) {
      throw new CodedFailure(
          CodedFailure.FILE,
          "cannot write " + Text.quote(wanted.toString()) + "; the file is still at " + source);
    }
  }
}
