package securebrowser.gate.reply;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import securebrowser.common.Text;
import securebrowser.config.json.Trees;

/** Says where in its table a cell or a row is, for a line that would not show that by itself. */
final class TablePositions {
  private static final int MAX_WORDS = 40;

  private final Tree tree;
  private final Map<Integer, Grid> grids = new HashMap<>();
  private final Map<Integer, List<String>> headers = new HashMap<>();
  private final boolean spans;
  private Optional<Grid.Cell> last = Optional.empty();

  TablePositions(Tree tree) {
    this.tree = tree;
    spans =
        IntStream.range(0, tree.size())
            .anyMatch(
                i ->
                    tree.at(i)
                        .more()
                        .flatMap(
                            more -> more.columns().or(more::rows).or(more::column).or(more::gap))
                        .isPresent());
  }

  /**
   * For a cell among all of its row, in order: its spans, and its column if that is not simply the
   * next.
   */
  String inRow(int node) {
    Optional<Grid.Cell> found = spans ? cellAt(node) : Optional.empty();
    if (found.isEmpty()) {
      return "";
    }
    Grid.Cell cell = found.get();
    int row = tree.enclosing(node, Set.of("row"));
    int next =
        last.filter(before -> tree.enclosing(before.node(), Set.of("row")) == row)
            .map(before -> before.column() + before.columns())
            .orElse(0);
    last = found;
    return (cell.column() == next ? "" : " [column=" + (cell.column() + 1) + "]")
        + (cell.columns() > 1 ? " [colspan=" + cell.columns() + "]" : "")
        + (cell.rows() > 1 ? " [rowspan=" + cell.rows() + "]" : "");
  }

  /** For a line that is shown without its neighbours. */
  String alone(int node) {
    if (tree.role(node).equals("row") && !tree.isLeaf(node)) {
      return IntStream.iterate(node + 1, child -> child < tree.end(node), tree::end)
          .mapToObj(tree::words)
          .filter(words -> !words.isEmpty() && !words.matches("\\[.]"))
          .findFirst()
          .map(words -> " [starts=" + quote(words) + "]")
          .orElse("");
    }
    return cellAt(node)
        .filter(any -> !tree.role(node).equals("columnheader"))
        .map(
            cell -> {
              int table = tree.enclosing(node, Tree.TABLES);
              String header =
                  headers.computeIfAbsent(table, any -> gridOf(table).headers()).get(cell.column());
              return header.isEmpty()
                  ? " [column=" + (cell.column() + 1) + "]"
                  : " [under=" + quote(header) + "]";
            })
        .orElse("");
  }

  private Optional<Grid.Cell> cellAt(int node) {
    int table = Tree.CELLS.contains(tree.role(node)) ? tree.enclosing(node, Tree.TABLES) : -1;
    return table < 0 ? Optional.empty() : gridOf(table).cellAt(node);
  }

  private Grid gridOf(int table) {
    return grids.computeIfAbsent(table, any -> new Grid(tree, table));
  }

  private static String quote(String words) {
    return Trees.quote(Text.oneLine(words, MAX_WORDS));
  }
}
