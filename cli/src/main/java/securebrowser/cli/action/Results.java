package securebrowser.cli.action;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import securebrowser.common.Records;
import securebrowser.common.Text;
import securebrowser.config.json.Trees;
import securebrowser.console.ErrorOutput;
import securebrowser.console.JsonOutput;
import securebrowser.mcp.table.Action;

/** An action's result, as a command prints it. */
public final class Results {
  private Results() {}

  /** Only JSON has room for the {@code changes}. */
  public static String show(
      Action action, JsonNode result, boolean json, Optional<String> changes) {
    if (json) {
      return JsonOutput.success(
          action.result.isEmpty() ? result : Map.of(action.result, result), changes);
    }
    return switch (action) {
      case CAPTURE ->
          result.path("name").asText() + ": " + result.path("length").asInt() + " characters";
      case DIALOG_STATUS -> ErrorOutput.harmless(result.asText("No dialog is open"));
      case TABLE -> ErrorOutput.harmless(table(result));
      case TABS -> tabs(Records.read(result, Tab[].class));
      case GOTO, GO_BACK, GO_FORWARD, RELOAD, TAB ->
          place(Records.read(result, PageLocation.class));
      case REQUEST -> ErrorOutput.harmless(RequestStep.printed(result));
      case EVAL -> ErrorOutput.harmless(Trees.pretty(result));
      default ->
          action.result.isEmpty()
              ? "Done"
              : ErrorOutput.harmless(result.isTextual() ? result.asText() : Trees.pretty(result));
    };
  }

  private static String table(JsonNode table) {
    Stream<JsonNode> heading =
        Stream.of(table.path("columns"))
            .filter(names -> names.valueStream().anyMatch(name -> !name.asText().isEmpty()));
    return Stream.concat(heading, table.path("rows").valueStream())
        .map(row -> row.valueStream().map(cell -> cell.asText().replaceAll("[\\t\\n]", " ")))
        .map(cells -> cells.collect(joining("\t")))
        .collect(joining("\n"));
  }

  private static String tabs(Tab[] tabs) {
    return IntStream.range(0, tabs.length)
        .mapToObj(
            i ->
                (tabs[i].current() ? "* " : "  ")
                    + i
                    + " "
                    + Text.oneLine(tabs[i].title() + " " + tabs[i].url(), 300)
                    + tabs[i].id().map(id -> " [" + id + "]").orElse(""))
        .collect(joining("\n"));
  }

  private static String place(PageLocation place) {
    return Text.oneLine(place.title().orElse(""), 300)
        + "\n"
        + Text.oneLine(place.url().orElse(""), 2000);
  }
}
