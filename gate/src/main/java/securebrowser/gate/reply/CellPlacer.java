package securebrowser.gate.reply;

import java.util.Arrays;

/** Gives each cell of one table its column, whatever spans lie before it. Cells come in order. */
final class CellPlacer {
  static final int MAX_COLUMNS = 2000;

  // For each column, the first row that no earlier cell covers.
  private final int[] freeFrom = new int[MAX_COLUMNS];
  private int lastRow = -1;
  private int next;

  /**
   * Returns the cell's first column, from 0, or {@link #MAX_COLUMNS} if it lies beyond the limit.
   *
   * @param stated the column that the cell states, from 1; or 0
   * @param gap how many invisible cells stand just before it
   */
  int place(int row, int stated, int gap, int columns, int rows) {
    int column = Math.max(row == lastRow ? next : 0, Math.max(1, stated) - 1);
    int invisible = gap;
    for (; column < MAX_COLUMNS && (freeFrom[column] > row || invisible > 0); column++) {
      // An invisible cell takes a free column, and not one that a span from above covers.
      invisible -= freeFrom[column] > row ? 0 : 1;
    }
    column = Math.min(column, MAX_COLUMNS);
    lastRow = row;
    next = column + Math.min(Math.max(1, columns), MAX_COLUMNS - column);
    Arrays.fill(freeFrom, column, next, row + rows);
    return column;
  }

  /** One past the last column of the cell that was just placed. */
  int end() {
    return next;
  }
}
