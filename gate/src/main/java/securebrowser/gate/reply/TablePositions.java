package securebrowser.gate.reply;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import securebrowser.common.Text;
import securebrowser.config.json.Trees;
import securebrowser.gate.browser.Node;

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
    Predicate<Node.More> placed =
        more -> more.columns().or(more::rows).or(more::column).or(more::gap).isPresent();
    spans = tree.indexes().anyMatch(i -> tree.has(i, placed));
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
      return tree.children(node)
          .mapToObj(tree::words)
          .filter(words -> !words.isEmpty() && !words.matches("\\[.]"))
          .findFirst()
          .map(words -> " [starts=" + quote(words) + "]")
          .orElse("");
    }
    Optional<Grid.Cell> cell = cellAt(node);
    if (cell.isEmpty() || tree.role(node).equals("columnheader")) {
      return "";
    }
    int table = tree.enclosing(node, Tree.TABLES);
    int column = cell.get().column();
    String header = headers.computeIfAbsent(table, any -> gridOf(table).headers()).get(column);
    return header.isEmpty() ? " [column=" + (column + 1) + "]" : " [under=" + quote(header) + "]";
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
