package securebrowser.cli.action;

import static java.util.stream.Collectors.joining;

import java.util.stream.IntStream;
import securebrowser.cli.system.Terminal;
import securebrowser.common.Text;
import securebrowser.common.json.Json;

/** An action's result, as a command prints it. */
public final class Results {
  private Results() {}

  public static String show(Action action, Json data, boolean json) {
    if (json) {
      return success(data);
    }
    Json value = data.get(action.result());
    if (action.name().equals("tabs")) {
      return IntStream.range(0, value.items().size())
          .mapToObj(
              i ->
                  (value.get(i).get("current").isTrue() ? "* " : "  ")
                      + i
                      + " "
                      + Text.oneLine(
                          value.get(i).get("title").asString()
                              + " "
                              + value.get(i).get("url").asString(),
                          300))
          .collect(joining("\n"));
    }
    if (action.result().isEmpty()) {
      return action.name().matches("go.*|reload|tab")
          ? Text.oneLine(data.get("title").asString(""), 300)
              + "\n"
              + Text.oneLine(data.get("url").asString(""), 2000)
          : "Done";
    }
    return Terminal.harmless(
        value.is(Json.Type.STRING) && !action.name().equals("eval")
            ? value.asString()
            : value.pretty());
  }

  public static String success(Json data) {
    return Json.object().put("success", true).put("data", data).put("error", Json.NULL).toString();
  }
}
