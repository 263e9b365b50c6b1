package securebrowser.gate.tools;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import securebrowser.gate.browser.Driver;
import securebrowser.gate.policy.WebUrl;
import securebrowser.gate.traffic.AgentInput;
import securebrowser.rules.Parameter;

/** Finds what a call would put into a page, and has that judged before the call runs. */
final class Outgoing {
  // These move about a page, and write nothing.
  private static final Pattern IDLE_KEY =
      Pattern.compile(
          "(Shift\\+)?(Tab|Enter|Escape|Arrow\\w+|Page(Up|Down)|Home|End|Backspace|Delete)");

  private static final Pattern NO_TEXT =
      Pattern.compile("(.*\\.)?(target|element|action|slowly|submit|timeout)");

  /** The parameters of the driver's {@code receivers}. With neither, the page itself is meant. */
  private record Wanted(List<String> targets, boolean toFocus) {}

  private Outgoing() {}

  /**
   * Returns the only origins on which the call may work, if it is one that gives a page anything.
   */
  static Optional<List<String>> check(Call call, ObjectNode arguments) {
    String tool = call.rule.name();
    boolean script = tool.equals("browser_evaluate");
    if (script) {
      call.browser().checkpoint().connections().noteScript();
    }
    if (!givesInput(tool, arguments)
        || !call.context.browser().traffic().departures().haveBegun()) {
      return Optional.empty();
    }
    List<String> targets =
        arguments.findValuesAsText("target").stream().filter(it -> !it.isEmpty()).toList();
    List<String> origins =
        call.ask("receivers", new Wanted(targets, tool.equals("browser_press_key")))
            .listOf(String.class);
    origins.forEach(origin -> inputOf(call).input(origin, arguments));
    if (!script) {
      String text =
          Parameter.leaves("", arguments)
              .filter(field -> !NO_TEXT.matcher(field.name()).matches())
              .map(Parameter::value)
              .collect(joining("\n"));
      inputOf(call).text(text, () -> call.ask("usedOrigins", Driver.NOTHING).listOf(String.class));
    }
    return Optional.of(origins);
  }

  /** Returns once the address may be opened. */
  static void checkAddress(Call call, WebUrl url) {
    if (call.context.browser().traffic().departures().haveBegun()) {
      inputOf(call).address(url.text());
    }
  }

  private static AgentInput inputOf(Call call) {
    return new AgentInput(call.context.browser().traffic(), call.browser().checkpoint());
  }

  private static boolean givesInput(String tool, ObjectNode arguments) {
    return switch (tool) {
      case "browser_type", "browser_fill_form", "browser_drop", "browser_evaluate" -> true;
      case "browser_file_upload" -> !arguments.path("paths").isEmpty();
      case "browser_handle_dialog" -> !arguments.path("promptText").asText().isEmpty();
      case "browser_press_key" -> !IDLE_KEY.matcher(arguments.path("key").asText()).matches();
      case "secure_act" ->
          switch (arguments.path("action").asText()) {
            case "type", "set_files" -> true;
            case "press" -> !IDLE_KEY.matcher(arguments.path("text").asText()).matches();
            default -> false;
          };
      default -> false;
    };
  }
}
