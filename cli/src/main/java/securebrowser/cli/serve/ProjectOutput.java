package securebrowser.cli.serve;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import securebrowser.mcp.ToolResult;

/**
 * A result that a call wants in the project, by a {@code filename} of the form {@code ./PATH}. The
 * gate can write only in the exchange, so the file is copied from there.
 */
record ProjectOutput(Project project, String to) {
  private static final String FILES = "### Files";

  /** Throws before the call has run, if its file could not be saved. */
  static Optional<ProjectOutput> of(String name, Project project) {
    if (!name.startsWith("./")) {
      return Optional.empty();
    }
    project.requirePlaceFor(name);
    return Optional.of(new ProjectOutput(project, name));
  }

  /** Returns the copy's path. */
  String save(String file) {
    return project.save(file, to).toString();
  }

  /** Copies the result's file, and returns the result with the copy's path in its place. */
  ToolResult saved(ToolResult result) {
    // The gate lists the call's own file after whatever the page has downloaded meanwhile.
    Optional<String> own = filesOf(result).stream().reduce((earlier, later) -> later);
    if (result.isError() || own.filter(this::isNamedLikeIt).isEmpty()) {
      return result;
    }
    String copy = save(own.get());
    UnaryOperator<String> renamed = text -> text.replace(own.get(), copy);
    return new ToolResult(
        result.content().stream()
            .map(it -> it.text().map(renamed).map(ToolResult.Content::ofText).orElse(it))
            .toList(),
        result
            .structuredContent()
            .map(data -> data.withFiles(data.files().stream().map(renamed).toList())),
        false);
  }

  // The exchange may have numbered the name, or left out a character.
  private boolean isNamedLikeIt(String file) {
    return lettersOf(file).equals(lettersOf(to));
  }

  private static String lettersOf(String path) {
    return path.substring(path.lastIndexOf('/') + 1).replaceAll("\\P{L}", "");
  }

  // A page cannot forge the heading, since the gate quotes a text that has one.
  private static List<String> filesOf(ToolResult result) {
    return result
        .structuredContent()
        .map(ToolResult.Data::files)
        .orElseGet(
            () ->
                result
                    .text()
                    .lines()
                    .dropWhile(line -> !line.equals(FILES))
                    .skip(1)
                    .takeWhile(line -> line.startsWith("- "))
                    .map(line -> line.substring(2))
                    .toList());
  }
}
