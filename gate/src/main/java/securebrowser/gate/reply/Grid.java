package securebrowser.gate.reply;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import securebrowser.gate.browser.Node;

/** Where each cell of one table lies, once its spans are resolved. */
final class Grid {

  /** {@code node} is its index in the tree, and the others count from 0. */
  record Cell(int node, int row, int column, int rows, int columns) {}

  private final Tree tree;
  private final List<Integer> rows = new ArrayList<>();
  private final Map<Integer, Cell> cells = new LinkedHashMap<>();
  private int width;

  Grid(Tree tree, int table) {
    this.tree = tree;
    for (int i = table + 1; i < tree.end(table); ) {
      boolean row = tree.role(i).equals("row");
      if (row) {
        rows.add(i);
      }
      i = row || Tree.TABLES.contains(tree.role(i)) ? tree.end(i) : i + 1;
    }
    CellPlacer placer = new CellPlacer();
    for (int first = 0, last = 0; first < rows.size(); first = last) {
      // A span ends with its group of rows.
      int group = tree.enclosing(rows.get(first), Set.of("rowgroup"));
      while (last < rows.size() && tree.enclosing(rows.get(last), Set.of("rowgroup")) == group) {
        last++;
      }
      for (int row = first; row < last; row++) {
        place(row, last, placer);
      }
    }
  }

  Collection<Cell> cells() {
    return cells.values();
  }

  Optional<Cell> cellAt(int node) {
    return Optional.ofNullable(cells.get(node));
  }

  int height() {
    return rows.size();
  }

  int width() {
    return width;
  }

  /** How many rows at the top have more column headers than cells with data. */
  int headerRows() {
    Map<Integer, Integer> lead = new HashMap<>();
    for (Cell cell : cells.values()) {
      if (cell.row() > 0 && lead.getOrDefault(cell.row() - 1, 0) <= 0) {
        break;
      }
      boolean header = tree.role(cell.node()).equals("columnheader");
      lead.merge(cell.row(), header ? 1 : holdsData(cell) ? -1 : 0, Integer::sum);
    }
    return (int) IntStream.iterate(0, row -> lead.getOrDefault(row, 0) > 0, row -> row + 1).count();
  }

  /** A tick box or a button among headers acts on the whole table. */
  private boolean holdsData(Cell cell) {
    return !tree.words(cell.node()).isEmpty()
        && IntStream.range(cell.node() + 1, tree.end(cell.node())).noneMatch(tree::isControl);
  }

  /** For each column, its headers from the top down. */
  List<String> headers() {
    int top = headerRows();
    List<Cell> heads = cells.values().stream().takeWhile(cell -> cell.row() < top).toList();
    return IntStream.range(0, width)
        .mapToObj(
            column ->
                heads.stream()
                    .filter(
                        cell -> cell.column() <= column && column < cell.column() + cell.columns())
                    .map(cell -> tree.words(cell.node()))
                    .filter(words -> !words.isEmpty())
                    .collect(joining(" / ")))
        .toList();
  }

  private void place(int row, int limit, CellPlacer placer) {
    for (int i = rows.get(row) + 1;
        i < tree.end(rows.get(row));
        i = Tree.CELLS.contains(tree.role(i)) ? tree.end(i) : i + 1) {
      if (!Tree.CELLS.contains(tree.role(i))) {
        continue;
      }
      int down = Math.max(1, Math.min(tree.more(i, Node.More::rows).orElse(1), limit - row));
      int column =
          placer.place(
              row,
              tree.more(i, Node.More::column).orElse(0),
              tree.more(i, Node.More::gap).orElse(0),
              tree.more(i, Node.More::columns).orElse(1),
              down);
      width = Math.max(width, placer.end());
      if (column < CellPlacer.MAX_COLUMNS) {
        cells.put(i, new Cell(i, row, column, down, placer.end() - column));
      }
    }
  }
}
