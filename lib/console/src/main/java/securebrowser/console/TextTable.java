package securebrowser.console;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import securebrowser.common.Records;
import securebrowser.common.Text;
import securebrowser.config.json.Trees;

/**
 * Records in columns, which are named by the records' keys in JSON. An empty column is left out.
 */
public final class TextTable {
  private static final int GAP = 2;
  private static final int MAX_CELL = 1100;

  private TextTable() {}

  /** Prints the rows as JSON, or as a table of the given keys. */
  public static void print(List<?> rows, boolean json, String whenEmpty, String... keys) {
    System.out.println(json ? JsonOutput.of(rows) : rows.isEmpty() ? whenEmpty : of(rows, keys));
  }

  public static String of(List<?> rows, String... keys) {
    JsonNode objects = Records.tree(rows);
    List<StringBuilder> lines =
        Stream.generate(StringBuilder::new).limit(rows.size() + 1L).toList();
    for (String key : keys) {
      List<String> column =
          Stream.concat(
                  Stream.of(key.replace('_', ' ').toUpperCase(Locale.ROOT)),
                  objects.valueStream().map(row -> cell(row.path(key))))
              .toList();
      if (column.stream().skip(1).anyMatch(text -> !text.isEmpty())) {
        int width = column.stream().mapToInt(String::length).max().orElse(0) + GAP;
        for (int i = 0; i < column.size(); i++) {
          lines.get(i).append(column.get(i)).append(" ".repeat(width - column.get(i).length()));
        }
      }
    }
    return lines.stream().map(line -> line.toString().stripTrailing()).collect(joining("\n"));
  }

  private static String cell(JsonNode value) {
    if (value.isArray()) {
      return value.valueStream().map(TextTable::cell).collect(joining(", "));
    }
    return Trees.isPresent(value) ? Text.oneLine(JsonOutput.plain(value), MAX_CELL) : "";
  }
}
