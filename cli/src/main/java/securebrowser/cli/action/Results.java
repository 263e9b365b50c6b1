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

/** An action's result, as a command prints it. */
public final class Results {
  private Results() {}

  public static String show(Action action, JsonNode result, boolean json) {
    return show(action, result, json, Optional.empty());
  }

  /** Only JSON has room for the {@code changes}. */
  public static String show(
      Action action, JsonNode result, boolean json, Optional<String> changes) {
    if (json) {
      return JsonOutput.success(
          action.result().isEmpty() ? result : Map.of(action.result(), result), changes);
    }
    if (action.name().equals("capture")) {
      return result.path("name").asText() + ": " + result.path("length").asInt() + " characters";
    }
    if (action.name().equals("table")) {
      return ErrorOutput.harmless(
          Stream.concat(
                  Stream.of(result.path("columns"))
                      .filter(
                          names -> names.valueStream().anyMatch(name -> !name.asText().isEmpty())),
                  result.path("rows").valueStream())
              .map(
                  row ->
                      row.valueStream()
                          .map(cell -> cell.asText().replaceAll("[\\t\\n]", " "))
                          .collect(joining("\t")))
              .collect(joining("\n")));
    }
    if (action.name().equals("tabs")) {
      return tabs(Records.read(result, Tab[].class));
    }
    if (action.result().isEmpty()) {
      return action.name().matches("go.*|reload|tab")
          ? place(Records.read(result, PageLocation.class))
          : "Done";
    }
    return ErrorOutput.harmless(
        result.isTextual() && !action.name().equals("eval")
            ? result.asText()
            : Trees.pretty(result));
  }

  private static String tabs(Tab[] tabs) {
    return IntStream.range(0, tabs.length)
        .mapToObj(
            i ->
                (tabs[i].current() ? "* " : "  ")
                    + i
                    + " "
                    + Text.oneLine(tabs[i].title() + " " + tabs[i].url(), 300))
        .collect(joining("\n"));
  }

  private static String place(PageLocation place) {
    return Text.oneLine(place.title().orElse(""), 300)
        + "\n"
        + Text.oneLine(place.url().orElse(""), 2000);
  }
}
