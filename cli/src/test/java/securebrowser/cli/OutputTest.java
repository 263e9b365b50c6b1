package securebrowser.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import securebrowser.config.json.Trees;
import securebrowser.console.JsonOutput;
import securebrowser.console.TextTable;

class OutputTest {
  @TestFactory
  Stream<DynamicTest> rowsBecomeColumns() {
    return Cases.in(
        getClass(),
        "tables.txt",
        rows ->
            TextTable.of(rows.lines().map(Trees::parse).toList(), "name", "last_use", "carried"));
  }

  @Test
  void jsonKeepsEveryCharacter() {
    assertThat(JsonOutput.success(List.of("\ud83d\ude00 \ud83d")))
        .isEqualTo("{\"success\":true,\"data\":[\"\ud83d\ude00 \\ud83d\"],\"error\":null}");
  }
}
