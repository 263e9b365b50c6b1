package securebrowser.cli.action;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Function;
import securebrowser.cli.client.CodedFailure;
import securebrowser.common.Failure;
import securebrowser.common.json.Json;
import securebrowser.common.json.UserJson;

/** Every action, for shell commands, one-shot tasks and flows alike. */
public final class Actions {

  private static final List<Action> ALL =
      List.of(
          acts(
              "goto",
              "url",
              step -> step.call("browser_navigate", Json.object().put("url", step.get("url")))),
          acts("go_back", "", step -> step.act("back", Json.object())),
          acts("go_forward", "", step -> step.act("forward", Json.object())),
          acts("reload", "", step -> step.act("reload", Json.object())),
          acts(
              "wait_for_load_state",
              "state? timeout?",
              step ->
                  step.act(
                      "wait_load", Json.object().put("state", step.get("state").asString("load")))),
          acts(
              "wait_for_url",
              "url timeout?",
              step -> step.act("wait_url", Json.object().put("text", step.get("url")))),
          acts("click", "selector", step -> step.call("browser_click", step.target())),
          acts(
              "dblclick",
              "selector",
              step -> step.call("browser_click", step.target().put("doubleClick", true))),
          acts("hover", "selector", step -> step.call("browser_hover", step.target())),
          onElement("tap"),
          onElement("focus"),
          onElement("check"),
          onElement("uncheck"),
          onElement("scroll_into_view"),
          acts(
              "fill",
              "selector value|text",
              step -> step.call("browser_type", step.target().put("text", step.get("value")))),
          acts(
              "type",
              "selector text|value",
              step -> step.act("type", step.target().put("text", step.get("text")))),
          acts(
              "press",
              "key|value selector?",
              step ->
                  step.get("selector").isPresent()
                      ? step.act("press", step.target().put("text", step.get("key")))
                      : step.call("browser_press_key", Json.object().put("key", step.get("key")))),
          acts(
              "select_option",
              "selector values|value",
              step ->
                  step.call(
                      "browser_select_option", step.target().put("values", step.get("values")))),
          acts("set_input_files", "selector files|paths|path|value", OwnFiles::upload),
          acts(
              "drag_and_drop",
              "source|selector target",
              step ->
                  step.call(
                      "browser_drag",
                      Json.object()
                          .put("startTarget", step.targetIn("source"))
                          .put("endTarget", step.targetIn("target")))),
          acts(
              "scroll",
              "selector? x? y?",
              step ->
                  step.get("selector").isPresent()
                          && !step.get("x").isPresent()
                          && !step.get("y").isPresent()
                      ? step.act("scroll_into_view", step.target())
                      : step.act(
                          "scroll",
                          step.target()
                              .put("x", step.get("x"))
                              .put(
                                  "y", step.get("y").asLong(step.get("x").isPresent() ? 0 : 300)))),
          acts(
              "wait_for",
              "selector? text? state? timeout?",
              step ->
                  step.act(
                      "wait_element",
                      (step.get("selector").isPresent()
                              ? step.target()
                              : Json.object()
                                  .put(
                                      "target",
                                      "internal:text=" + step.get("text") + "i >> visible=true"))
                          .put("state", step.get("state").asString("visible")))),
          acts("wait", "ms|timeout|milliseconds", Actions::pause),
          acts(
              "dialog",
              "accept text?",
              step ->
                  step.call(
                      "browser_handle_dialog",
                      Json.object()
                          .put("accept", step.get("accept"))
                          .put("promptText", step.get("text")))),
          acts("viewport", "width height", step -> step.call("browser_resize", step.arguments())),
          acts(
              "media",
              "color_scheme? reduced_motion?",
              step ->
                  step.call(
                      "browser_emulate_media",
                      Json.object()
                          .put("colorScheme", step.get("color_scheme"))
                          .put("reducedMotion", step.get("reduced_motion")))),
          acts(
              "offline",
              "offline",
              step -> step.act(step.get("offline").isTrue() ? "offline" : "online", Json.object())),
          acts(
              "tab",
              "do index? url?",
              step ->
                  step.call(
                      "browser_tabs",
                      step.arguments().copy().remove("do").put("action", step.get("do")))),
          new Action(
              "screenshot",
              "path? selector? full_page?",
              "path",
              step ->
                  OwnFiles.save(
                      step,
                      "browser_take_screenshot",
                      step.target().put("fullPage", step.get("full_page")))),
          new Action(
              "pdf",
              "path?",
              "path",
              step -> OwnFiles.save(step, "browser_pdf_save", Json.object())),
          new Action("download", "selector path? timeout?", "path", OwnFiles::download),
          new Action("eval", "expression|script|function|value", "result", Actions::evaluate),
          new Action("content", "selector?", "html", step -> step.read("html", step.target())),
          new Action("inner_html", "selector", "html", step -> step.read("html", step.target())),
          new Action("text_content", "selector", "text", step -> step.read("text", step.target())),
          new Action("input_value", "selector", "value", step -> step.read("value", step.target())),
          new Action(
              "get_attribute",
              "selector name|attribute",
              "value",
              step -> step.read("attribute", step.target().put("name", step.get("name")))),
          new Action("count", "selector", "count", step -> step.read("count", step.target())),
          new Action(
              "scrape",
              "fields selector?",
              "fields",
              step -> step.read("map", step.target().put("fields", step.get("fields")))),
          state("visible"),
          state("enabled"),
          state("checked"),
          ofPage("title"),
          ofPage("url"),
          new Action("tabs", "", "tabs", step -> step.read("tabs", Json.object())),
          new Action(
              "snapshot",
              "selector? interactive? compact? depth?",
              "snapshot",
              step ->
                  step.call(
                          "browser_snapshot",
                          step.arguments()
                              .copy()
                              .remove("selector")
                              .put("target", step.targetIn("selector")))
                      .get("text")),
          new Action(
              "console",
              "",
              "messages",
              step ->
                  step.call("browser_console_messages", Json.object().put("level", "info"))
                      .get("text")),
          new Action(
              "requests",
              "filter?",
              "requests",
              step ->
                  step.call(
                          "browser_network_requests",
                          Json.object()
                              .put("static", true)
                              .put(
                                  "filter",
                                  step.get("filter")
                                      .asString("")
                                      .replaceAll("\\p{Punct}", "\\\\$0")))
                      .get("text")),
          new Action(
              "expect",
              "selector? text|contains? value? visible? checked? enabled? count? url? title? timeout?",
              "passed",
              Expectation::await),
          new Action(
              "login",
              "site",
              "login",
              step -> step.call("secure_login", step.arguments()).get("text")));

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

  private static Action acts(String name, String parameters, Function<Step, Json> body) {
    return new Action(name, parameters, "", body);
  }

  private static Action onElement(String name) {
    return acts(name, "selector", step -> step.act(name, step.target()));
  }

  private static Action ofPage(String key) {
    return new Action(
        key, "", key, step -> step.call("secure_read", Json.object().put("what", "page")).get(key));
  }

  private static Action state(String key) {
    return new Action(
        "is_" + key,
        "selector",
        key,
        step -> {
          Json state = step.read("state", step.target());
          if (!state.has(key)) {
            throw new CodedFailure(
                CodedFailure.NOT_FOUND,
                state.get("exists").isTrue()
                    ? "the element is no checkbox or radio button; name one that is"
                    : "no element matches; take a snapshot for fresh refs, or correct the selector");
          }
          return state.get(key);
        });
  }

  private static Json pause(Step step) {
    step.cancelled().copy().completeOnTimeout(false, step.get("ms").asLong(), MILLISECONDS).join();
    return Json.MISSING;
  }

  // The gate takes an expression or a function; statements go through an inner eval.
  private static Json evaluate(Step step) {
    String source = step.get("expression").asString().strip();
    String function =
        source.startsWith("{")
            ? source
            : "(value => typeof value === 'function' ? value() : value)((0, eval)("
                + Json.of(source.matches("(?s)(async )?function.*") ? "(" + source + ")" : source)
                + "))";
    String text =
        step.call("browser_evaluate", Json.object().put("function", function))
            .get("text")
            .asString();
    try {
      return text.equals("undefined") ? Json.NULL : Json.parse(text);
    } catch (Failure maskedNumber) {
      return Json.of(text);
    }
  }
}
