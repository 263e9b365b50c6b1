package securebrowser.gate.reply;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import securebrowser.config.json.Trees;
import securebrowser.gate.browser.Node;
import securebrowser.gate.mask.Masker;
import securebrowser.gate.policy.ToolError;

/**
 * A table as data. A cell that spans several places stands in each of them.
 *
 * @param columns their headers, which are empty where the table has none
 */
public record Table(List<String> columns, List<List<String>> rows) {
  private static final int MAX_CELLS = 1_000_000;
  private static final long MAX_CHARS = 32 << 20;

  /** The first table among the nodes. Remarks for the client go to {@code notes}. */
  public static Table in(List<Node> nodes, Masker masker, Consumer<String> notes) {
    Tree tree = new Tree(nodes, masker);
    int[] tables =
        tree.indexes()
            .filter(i -> Tree.TABLES.contains(tree.role(i)))
            .filter(i -> tree.parent(i) < 0 || tree.enclosing(tree.parent(i), Tree.TABLES) < 0)
            .toArray();
    if (tables.length == 0) {
      throw new ToolError(
          ToolError.Code.NOT_FOUND,
          "there is no table or grid there; name one as the target, or read it as markdown");
    }
    if (tables.length > 1) {
      notes.accept(
          "This is the first of " + tables.length + " tables; name another as the target.");
    }
    Grid grid = new Grid(tree, tables[0]);
    tree.more(tables[0], Node.More::statedRows)
        .filter(stated -> stated > grid.height())
        .ifPresent(
            stated ->
                notes.accept(
                    "The page says that the table has %d rows, and has drawn %d; scroll it for more."
                        .formatted(stated, grid.height())));
    return of(grid, tree::shown);
  }

  static Table of(Grid grid, IntFunction<String> wordsOf) {
    if (grid.width() >= CellPlacer.MAX_COLUMNS || (long) grid.width() * grid.height() > MAX_CELLS) {
      throw tooLarge();
    }
    List<List<String>> rows =
        Stream.<List<String>>generate(() -> new ArrayList<>(Collections.nCopies(grid.width(), "")))
            .limit(grid.height())
            .toList();
    long chars = 0;
    for (Grid.Cell cell : grid.cells()) {
      String words = wordsOf.apply(cell.node());
      chars += (words.length() + 1L) * cell.rows() * cell.columns();
      if (chars > MAX_CHARS) {
        throw tooLarge();
      }
      rows.subList(cell.row(), cell.row() + cell.rows())
          .forEach(
              row ->
                  Collections.fill(
                      row.subList(cell.column(), cell.column() + cell.columns()), words));
    }
    return new Table(grid.headers(), rows.subList(grid.headerRows(), rows.size()));
  }

  /** As JSON, with a row on each line. */
  public String text() {
    return "{\"columns\": "
        + Trees.text(Trees.strings(columns))
        + ", \"rows\": ["
        + rows.stream().map(row -> "\n" + Trees.text(Trees.strings(row))).collect(joining(","))
        + "\n]}";
  }

  private static ToolError tooLarge() {
    return new ToolError(
        ToolError.Code.FAILED,
        "a table is limited to a million cells, 32 MiB and fewer than 2,000 columns; read it as text");
  }
}
