package securebrowser.gate.mask;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A table that holds a listed field or text, as page/inspect.js reports it.
 *
 * @param top how many of its first rows hold the column headers
 * @param rows their cells; a row that cannot affect a listed cell is empty
 */
record InspectedTable(int top, List<List<Cell>> rows) {
  /**
   * @param id the number by which a {@link NearbyText} names it
   * @param column the one that it states, from 1; or 0
   * @param header its text, if it is a column header
   */
  record Cell(Optional<Integer> id, int column, int columns, int rows, String header) {}

  /** Adds the header over each cell that has an id. A header of one column beats a wider one. */
  void addHeadersTo(Map<Integer, String> byId) {
    CellPlacer placer = new CellPlacer();
    Map<Integer, String> byColumn = new HashMap<>();
    for (int row = 0; row < rows.size(); row++) {
      for (Cell cell : rows.get(row)) {
        int first = placer.place(row, cell.column(), 0, cell.columns(), cell.rows());
        if (row >= top) {
          cell.id().ifPresent(id -> byId.put(id, byColumn.getOrDefault(first, "")));
        }
        for (int x = first; x < placer.end() && !cell.header().isEmpty(); x++) {
          byColumn.merge(x, cell.header(), (above, own) -> cell.columns() > 1 ? above : own);
        }
      }
    }
  }
}
