package securebrowser.gate.tools;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import securebrowser.config.json.Trees;
import securebrowser.gate.browser.Driver;
import securebrowser.gate.mask.PageText;
import securebrowser.gate.mask.PageValue;
import securebrowser.gate.policy.CheckedArguments;
import securebrowser.gate.policy.ToolError;
import securebrowser.gate.reply.Reply;

/** Sends each tool its way. Most are the official ones, which the driver runs. */
final class Tools {
  /** The arguments that only some functions of secure_act and secure_read need. */
  private static final Map<String, List<String>> NEEDS =
      Map.of(
          "target",
          List.of(
              "focus",
              "check",
              "uncheck",
              "type",
              "press",
              "scroll_into_view",
              "set_files",
              "wait_element",
              "value",
              "attribute",
              "state",
              "count",
              "box",
              "styles"),
          "text",
          List.of("type", "press", "wait_url"),
          "paths",
          List.of("set_files"),
          "name",
          List.of("attribute"),
          "fields",
          List.of("map"));

  private static final String USUAL_STYLES =
      "display position visibility opacity z-index width height margin padding border border-radius color background-color background-image font-family font-size font-weight font-style line-height text-align text-decoration overflow cursor transform";

  @JsonIgnoreProperties(ignoreUnknown = true)
  private record Act(String action) {}

  @JsonIgnoreProperties(ignoreUnknown = true)
  private record Read(String what, Optional<String> name, Optional<String> target) {}

  private Tools() {}

  static Reply run(Call call, CheckedArguments arguments) {
    return switch (call.rule.name()) {
      case "secure_sites" -> SiteTools.sites(call);
      case "secure_login" -> SiteTools.login(call, arguments);
      case "secure_act" -> act(call, arguments);
      case "secure_read" -> read(call, arguments);
      case "secure_fill" -> SecretFill.type(call, arguments);
      case "secure_capture" -> SecretCapture.save(call, arguments);
      case "browser_take_screenshot", "browser_pdf_save" -> Pictures.take(call, arguments);
      case "browser_snapshot" -> SnapshotTools.snapshot(call, arguments);
      case "browser_find" -> SnapshotTools.find(call, arguments);
      case "browser_network_requests" -> NetworkTools.list(call, arguments);
      case "browser_network_request" -> NetworkTools.one(call, arguments);
      case "browser_evaluate" -> evaluate(call, arguments);
      case "browser_close" -> close(call);
      default -> official(call, arguments);
    };
  }

  private static Reply official(Call call, CheckedArguments arguments) {
    Call.Output output = call.official(arguments);
    Reply reply = call.finish().text(PageText.lines(output.texts()));
    output.files().forEach(file -> Transfers.deliver(call, file, reply, 0));
    return reply.savedAs(arguments.output());
  }

  private static Reply evaluate(Call call, CheckedArguments arguments) {
    PageText result;
    try {
      result =
          call.official(arguments).texts().stream().findFirst().orElse(PageText.of("undefined"));
    } catch (ToolError e) {
      throw e.code() == ToolError.Code.FAILED ? e.as(ToolError.Code.SCRIPT_ERROR) : e;
    }
    return call.finish().text(result).savedAs(arguments.output());
  }

  private static Reply act(Call call, CheckedArguments arguments) {
    String action = arguments.as(Act.class).action();
    ObjectNode values = arguments.values();
    if (action.equals("tap")
        && (values.has("x") != values.has("y") || !(values.has("x") || values.has("target")))) {
      throw new ToolError(
          ToolError.Code.BAD_ARGUMENT, "tap needs the argument target, or x and y, or all three");
    }
    call.cleared().ifPresent(origins -> values.set("origins", Trees.strings(origins)));
    call.ask("act", withNeeds(arguments, action));
    return call.finish();
  }

  private static Reply read(Call call, CheckedArguments arguments) {
    Read read = arguments.as(Read.class);
    return switch (read.what()) {
      case "requests" -> NetworkTools.all(call);
      case "page" -> call.finish();
      case "table", "markdown" ->
          SnapshotTools.read(call, read.what().equals("table"), read.target());
      case "styles" ->
          value(
              call,
              call.ask(
                      "read",
                      withNeeds(arguments, "styles")
                          .set(
                              "names",
                              Trees.strings(
                                  List.of(
                                      read.name()
                                          .orElse(USUAL_STYLES)
                                          .strip()
                                          .split("[,\\s]+", -1)))))
                  .value(),
              false);
      case "tabs" -> value(call, call.ask("watch.tabs", Driver.NOTHING).value(), false);
      default ->
          value(
              call,
              call.ask("read", withNeeds(arguments, read.what())).value(),
              read.what().equals("value")
                  || read.name().filter("value"::equalsIgnoreCase).isPresent());
    };
  }

  private static Reply value(Call call, PageValue value, boolean ofField) {
    Reply reply = call.finish();
    return ofField && value.text().isPresent()
        ? reply.value(TextNode.valueOf(reply.masker().fieldValue(value.text().get())))
        : reply.value(value);
  }

  private static ObjectNode withNeeds(CheckedArguments arguments, String function) {
    NEEDS.forEach(
        (argument, functions) -> {
          if (functions.contains(function) && !arguments.values().has(argument)) {
            throw new ToolError(
                ToolError.Code.BAD_ARGUMENT, function + " needs the argument " + argument);
          }
        });
    return arguments.values();
  }

  private static Reply close(Call call) {
    call.context.browser().close();
    call.context.browser().forgetTabs();
    return call.reply()
        .text(
            "The browser is closed. The next call opens a new one"
                + (call.profile.name().isAnonymous() ? "." : ", still signed in."));
  }
}
