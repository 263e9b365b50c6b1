package securebrowser.cli.action;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.function.Function;
import securebrowser.common.Failure;
import securebrowser.config.UserJson;
import securebrowser.config.json.Trees;
import securebrowser.console.CodedFailure;
import securebrowser.mcp.ToolResult;

/** Every action, for shell commands, one-shot tasks and flows alike. */
public final class Actions {

  private static final List<Action> ALL =
      List.of(
          acts(
              "goto",
              "url",
              step -> step.call("browser_navigate", Trees.object().put("url", step.text("url")))),
          acts("go_back", "", step -> step.act("back", Trees.object())),
          acts("go_forward", "", step -> step.act("forward", Trees.object())),
          acts("reload", "", step -> step.act("reload", Trees.object())),
          acts(
              "wait_for_load_state",
              "state? timeout?",
              step ->
                  step.act("wait_load", Trees.object().put("state", step.text("state", "load")))),
          acts(
              "wait_for_url",
              "url timeout?",
              step -> step.act("wait_url", Trees.object().put("text", step.text("url")))),
          acts("click", "selector", step -> step.call("browser_click", step.target())),
          acts(
              "dblclick",
              "selector",
              step -> step.call("browser_click", step.target().put("doubleClick", true))),
          acts("hover", "selector", step -> step.call("browser_hover", step.target())),
          acts(
              "tap",
              "selector? x? y?",
              step ->
                  step.act(
                      "tap", step.target().put("x", step.number("x")).put("y", step.number("y")))),
          acts("mouse_move", "x y", step -> step.call("browser_mouse_move_xy", step.arguments())),
          acts(
              "mouse_click",
              "x y button?",
              step -> step.call("browser_mouse_click_xy", step.arguments())),
          acts("mouse_down", "button?", step -> step.call("browser_mouse_down", step.arguments())),
          acts("mouse_up", "button?", step -> step.call("browser_mouse_up", step.arguments())),
          acts(
              "mouse_wheel",
              "y x?",
              step ->
                  step.call(
                      "browser_mouse_wheel",
                      Trees.object()
                          .put("deltaY", step.number("y"))
                          .put("deltaX", step.number("x")))),
          acts(
              "fill_secret",
              "selector name",
              step -> step.call("secure_fill", step.target().put("name", step.text("name")))),
          new Action("capture", "selector env path", "captured", EnvFile::capture),
          onElement("focus"),
          onElement("check"),
          onElement("uncheck"),
          onElement("scroll_into_view"),
          acts(
              "fill",
              "selector value|text",
              step -> step.call("browser_type", step.target().put("text", step.text("value")))),
          acts(
              "type",
              "selector text|value",
              step -> step.act("type", step.target().put("text", step.text("text")))),
          acts(
              "press",
              "key|value selector?",
              step ->
                  step.has("selector")
                      ? step.act("press", step.target().put("text", step.text("key")))
                      : step.call(
                          "browser_press_key", Trees.object().put("key", step.text("key")))),
          acts(
              "select_option",
              "selector values|value",
              step ->
                  step.call(
                      "browser_select_option",
                      step.target().set("values", step.arguments().get("values")))),
          acts("set_input_files", "selector files|paths|path|value", OwnFiles::upload),
          acts(
              "drag_and_drop",
              "source|selector target",
              step ->
                  step.call(
                      "browser_drag",
                      Trees.object()
                          .put("startTarget", step.targetIn("source"))
                          .put("endTarget", step.targetIn("target")))),
          acts(
              "scroll",
              "selector? x? y?",
              step ->
                  step.has("selector") && !step.has("x") && !step.has("y")
                      ? step.act("scroll_into_view", step.target())
                      : step.act(
                          "scroll",
                          step.target()
                              .put("x", step.number("x"))
                              .put("y", step.number("y", step.has("x") ? 0 : 300)))),
          acts(
              "wait_for",
              "selector? text? state? timeout?",
              step ->
                  step.act(
                      "wait_element",
                      (step.has("selector")
                              ? step.target()
                              : Trees.object()
                                  .put(
                                      "target",
                                      "internal:text="
                                          + Trees.quote(step.text("text", ""))
                                          + "i >> visible=true"))
                          .put("state", step.text("state", "visible")))),
          new Action("wait", "ms|timeout|milliseconds", "", Actions::pause),
          acts(
              "dialog",
              "accept text?",
              step ->
                  step.call(
                      "browser_handle_dialog",
                      Trees.object()
                          .put("accept", step.flag("accept"))
                          .put("promptText", step.text("text")))),
          acts("viewport", "width height", step -> step.call("browser_resize", step.arguments())),
          acts(
              "media",
              "color_scheme? reduced_motion?",
              step ->
                  step.call(
                      "browser_emulate_media",
                      Trees.object()
                          .put("colorScheme", step.text("color_scheme"))
                          .put("reducedMotion", step.text("reduced_motion")))),
          acts(
              "offline",
              "offline",
              step -> step.act(step.flag("offline") ? "offline" : "online", Trees.object())),
          acts(
              "tab",
              "do index? url?",
              step ->
                  step.call(
                      "browser_tabs",
                      Trees.object()
                          .put("action", step.text("do"))
                          .put("index", step.number("index"))
                          .put("url", step.text("url")))),
          new Action(
              "screenshot",
              "path? selector? full_page?",
              "path",
              step ->
                  OwnFiles.save(
                      step,
                      "browser_take_screenshot",
                      step.target().put("fullPage", step.flag("full_page")))),
          new Action(
              "pdf",
              "path?",
              "path",
              step -> OwnFiles.save(step, "browser_pdf_save", Trees.object())),
          new Action("download", "selector path? timeout?", "path", OwnFiles::download),
          new Action("eval", "expression|script|function|value", "result", Actions::evaluate),
          new Action("content", "selector?", "html", step -> step.read("html", step.target())),
          new Action("inner_html", "selector", "html", step -> step.read("html", step.target())),
          new Action("text_content", "selector", "text", step -> step.read("text", step.target())),
          new Action(
              "markdown", "selector?", "markdown", step -> step.read("markdown", step.target())),
          new Action("table", "selector?", "table", step -> step.read("table", step.target())),
          new Action("box", "selector", "box", step -> step.read("box", step.target())),
          new Action(
              "styles",
              "selector name?",
              "styles",
              step -> step.read("styles", step.target().put("name", step.text("name")))),
          new Action("input_value", "selector", "value", step -> step.read("value", step.target())),
          new Action(
              "get_attribute",
              "selector name|attribute",
              "value",
              step -> step.read("attribute", step.target().put("name", step.text("name")))),
          new Action("count", "selector", "count", step -> step.read("count", step.target())),
          new Action(
              "scrape",
              "fields selector?",
              "fields",
              step ->
                  step.read("map", step.target().set("fields", step.arguments().get("fields")))),
          state("visible"),
          state("enabled"),
          state("checked"),
          ofPage("title"),
          ofPage("url"),
          new Action("tabs", "", "tabs", step -> step.read("tabs", Trees.object())),
          new Action(
              "snapshot",
              "selector? interactive? compact? depth?",
              "snapshot",
              step ->
                  step.textOf(
                      "browser_snapshot",
                      step.target()
                          .setAll(step.arguments().deepCopy().remove(List.of("selector"))))),
          new Action(
              "console",
              "",
              "messages",
              step -> step.textOf("browser_console_messages", Trees.object().put("level", "info"))),
          new Action(
              "requests",
              "filter?",
              "requests",
              step ->
                  step.textOf(
                      "browser_network_requests",
                      Trees.object()
                          .put("static", true)
                          .put(
                              "filter",
                              step.text("filter", "").replaceAll("\\p{Punct}", "\\\\$0")))),
          new Action(
              "expect",
              "selector? text|contains? value? visible? checked? enabled? count? url? title? timeout?",
              "passed",
              Expectation::await),
          new Action(
              "login", "site", "login", step -> step.textOf("secure_login", step.arguments())));

  private Actions() {}

  public static List<String> names() {
    return ALL.stream().map(Action::name).toList();
  }

  public static Action named(String name) {
    return ALL.stream()
        .filter(action -> action.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new Failure(
                    "unknown action; the nearest known action is '"
                        + UserJson.nearest(name, names())
                        + "'"));
  }

  /** Each action with its parameters, for a tool's description. */
  public static String summary() {
    return ALL.stream()
        .map(action -> action.name() + "(" + action.parameters().replaceAll("\\|\\w+", "") + ")")
        .collect(joining(" "));
  }

  private static Action acts(
      String name, String parameters, Function<ActionCall, ToolResult.Data> body) {
    return new Action(name, parameters, "", body.andThen(PageLocation::of));
  }

  private static Action onElement(String name) {
    return acts(name, "selector", step -> step.act(name, step.target()));
  }

  private static Action ofPage(String key) {
    return new Action(key, "", key, step -> step.ofPage(key));
  }

  private static Action state(String key) {
    return new Action(
        "is_" + key,
        "selector",
        key,
        step -> {
          JsonNode state = step.read("state", step.target());
          if (!state.has(key)) {
            throw new CodedFailure(
                CodedFailure.NOT_FOUND,
                state.path("exists").booleanValue()
                    ? "the element is no checkbox or radio button; name one that is"
                    : "no element matches; take a snapshot for fresh refs, or correct the selector");
          }
          return state.get(key);
        });
  }

  private static JsonNode pause(ActionCall step) {
    step.cancelled().copy().completeOnTimeout(false, step.number("ms", 0), MILLISECONDS).join();
    return Trees.object();
  }

  // The gate takes an expression or a function; statements go through an inner eval.
  private static JsonNode evaluate(ActionCall step) {
    String source = step.text("expression", "").strip();
    String function =
        source.startsWith("{")
            ? source
            : "(value => typeof value === 'function' ? value() : value)((0, eval)("
                + Trees.quote(
                    source.matches("(?s)(async )?function.*") ? "(" + source + ")" : source)
                + "))";
    String text = step.call("browser_evaluate", Trees.object().put("function", function)).text();
    try {
      return text.equals("undefined") ? NullNode.instance : Trees.parse(text);
    } catch (Failure maskedNumber) {
      return TextNode.valueOf(text);
    }
  }
}
