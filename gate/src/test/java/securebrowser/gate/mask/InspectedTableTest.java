package securebrowser.gate.mask;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import securebrowser.gate.mask.InspectedTable.Cell;

class InspectedTableTest {
  @Test
  void cellGetsTheNarrowestHeaderOverIt_pastSpansAndLeftOutRows() {
    assertThat(
            headersIn(
                2,
                List.of(
                    List.of(header("Team", 1, 2), header("Robot", 2, 1)),
                    List.of(header("Name", 1, 1), header("Secret", 1, 1)),
                    List.of(header("", 1, 3)),
                    List.of(),
                    List.of(listed(1, 0), listed(2, 0)),
                    List.of(listed(3, 0), listed(4, 3)))))
        .isEqualTo(Map.of(1, "Name", 2, "Secret", 3, "Team", 4, "Secret"));
  }

  @Test
  void numbersThatAPageMadeUpPlaceNoCellOutsideTheLimit() {
    assertThat(
            headersIn(
                1,
                List.of(
                    List.of(header("Secret", Integer.MAX_VALUE, Integer.MIN_VALUE)),
                    List.of(listed(1, Integer.MIN_VALUE), listed(2, Integer.MAX_VALUE)))))
        .isEqualTo(Map.of(1, "Secret", 2, ""));
  }

  private static Map<Integer, String> headersIn(int top, List<List<Cell>> rows) {
    Map<Integer, String> headers = new HashMap<>();
    new InspectedTable(top, rows).addHeadersTo(headers);
    return headers;
  }

  private static Cell header(String text, int columns, int rows) {
    return new Cell(Optional.empty(), 0, columns, rows, text);
  }

  private static Cell listed(int id, int column) {
    return new Cell(Optional.of(id), column, 1, 1, "");
  }
}
