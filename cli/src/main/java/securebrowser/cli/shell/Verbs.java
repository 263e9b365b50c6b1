package securebrowser.cli.shell;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import securebrowser.config.json.Trees;

/**
 * The shell's browser commands, spelt as agent-browser spells them. SEL is a ref such as @e2, or a
 * selector.
 */
public final class Verbs {
  private static final List<Verb> ALL =
      List.of(
          new Verb("open", "URL", "Go to a page.", words -> step("goto").put("url", words.next())),
          new Verb("back", "", "Go back.", words -> step("go_back")),
          new Verb("forward", "", "Go forward.", words -> step("go_forward")),
          new Verb("reload", "", "Reload the page.", words -> step("reload")),
          new Verb("close", "", "End the session and its browser.", words -> step("close")),
          new Verb(
              "tab",
              "[list | new [URL] | close [N] | N]",
              "List, open, close or pick a tab.",
              Verbs::tab),
          new Verb(
              "snapshot",
              "[-i] [-c] [-d N] [-s SEL]",
              "Show the page with refs: -i controls only, -c compact, -d to a depth, -s one element.",
              words ->
                  step("snapshot")
                      .put("interactive", words.flag("-i", "--interactive"))
                      .put("compact", words.flag("-c", "--compact"))
                      .put("depth", words.option("-d", "--depth").map(words::number).orElse(null))
                      .put("selector", words.option("-s", "--selector").orElse(null))),
          onElement("click", "click", "Click an element."),
          onElement("dblclick", "dblclick", "Double-click an element."),
          new Verb(
              "fill",
              "SEL TEXT | SEL --secret NAME",
              "Replace a field's text, or have one of the site's named secrets typed there.",
              words ->
                  words
                      .option("--secret")
                      .map(name -> on("fill_secret", words).put("name", name))
                      .orElseGet(
                          () -> on("fill", words).put("value", String.join(" ", words.rest())))),
          new Verb(
              "capture",
              "SEL --env NAME --to FILE",
              "Write an element's value, such as a new key, into a .env file without showing it.",
              Verbs::capture),
          new Verb(
              "mouse",
              "move X Y | click X Y [BUTTON] | down [BUTTON] | up [BUTTON] | wheel DY [DX]",
              "Use the mouse at a point, as on a canvas.",
              Verbs::mouse),
          new Verb(
              "type",
              "SEL TEXT",
              "Type at the end of a field, key by key.",
              words -> on("type", words).put("text", String.join(" ", words.rest()))),
          new Verb(
              "press",
              "KEY",
              "Press a key, such as Enter or Control+a.",
              words -> step("press").put("key", words.next())),
          onElement("hover", "hover", "Move the mouse over an element."),
          onElement("focus", "focus", "Focus an element."),
          onElement("check", "check", "Tick a box."),
          onElement("uncheck", "uncheck", "Untick a box."),
          new Verb(
              "select",
              "SEL VALUE...",
              "Choose options of a list.",
              words -> on("select_option", words).set("values", Trees.strings(words.rest()))),
          new Verb(
              "drag",
              "SEL SEL",
              "Drag one element onto another.",
              words -> on("drag_and_drop", words).put("target", words.next())),
          new Verb(
              "scroll",
              "[up|down|left|right] [PIXELS] [-s SEL]",
              "Scroll the page or an element; by default down 300.",
              Verbs::scroll),
          onElement("scrollintoview", "scroll_into_view", "Scroll to an element."),
          new Verb(
              "dialog",
              "accept [TEXT] | dismiss",
              "Answer an alert, a confirmation or a prompt.",
              words ->
                  step("dialog")
                      .put("accept", choice(words, "accept", "dismiss").equals("accept"))
                      .put("text", words.optional().orElse(null))),
          new Verb(
              "upload",
              "SEL FILE...",
              "Put your files into a file input.",
              words -> on("set_input_files", words).set("files", Trees.strings(words.rest()))),
          new Verb(
              "download",
              "SEL PATH [--timeout MS]",
              "Click an element and save what it downloads.",
              words -> timed(words, () -> on("download", words).put("path", words.next()))),
          new Verb(
              "get",
              "text|html|value|count|box SEL | attr SEL NAME | styles SEL [NAMES] | table|markdown [SEL] | title | url",
              "Read the page, with no script.",
              Verbs::get),
          new Verb(
              "is",
              "visible|enabled|checked SEL",
              "Print true or false.",
              words -> on("is_" + choice(words, "visible", "enabled", "checked"), words)),
          new Verb(
              "find",
              "role|text|label|placeholder|alt|title|testid VALUE [ACTION [TEXT]] [--name NAME] [--exact]",
              "Find an element by meaning, then click, fill, type, hover, focus, check, uncheck or read its text.",
              Verbs::find),
          new Verb(
              "wait",
              "SEL [--state STATE] | MS | --text TEXT | --url GLOB | --load STATE [--timeout MS]",
              "Wait for an element, a time, a text, a URL or a load state.",
              words -> timed(words, () -> await(words))),
          new Verb(
              "eval",
              "SCRIPT | --stdin",
              "Evaluate JavaScript, where the site allows it.",
              words -> step("eval").put("expression", String.join(" ", words.rest()))),
          new Verb(
              "screenshot",
              "[--full] [-s SEL] [PATH]",
              "Save a picture of the page; by default in the exchange.",
              words ->
                  step("screenshot")
                      .put("full_page", words.flag("--full", "-f"))
                      .put("selector", words.option("-s", "--selector").orElse(null))
                      .put("path", words.optional().orElse(null))),
          new Verb(
              "pdf",
              "PATH",
              "Save the page as a PDF.",
              words -> step("pdf").put("path", words.next())),
          new Verb("console", "", "Show the console's messages.", words -> step("console")),
          new Verb(
              "network",
              "requests [--filter TEXT] | show NAME",
              "List the page's requests, or those that a flow recorded.",
              words ->
                  step(choice(words, "requests"))
                      .put("filter", words.option("--filter").orElse(null))),
          new Verb(
              "set",
              "viewport WIDTH HEIGHT | media dark|light [reduced-motion] | offline [on|off]",
              "Change how the browser presents itself.",
              Verbs::set));

  private Verbs() {}

  public static List<Verb> all() {
    return ALL;
  }

  /** The step that a command line asks for. */
  static ObjectNode parse(List<String> whole) {
    CommandWords all = new CommandWords(whole, "secure-browser COMMAND " + BrowserWords.USAGE);
    all.flag("--quiet");
    BrowserWords.takeFrom(all);
    List<String> line = all.remaining();
    Verb verb =
        ALL.stream().filter(known -> known.name().equals(line.get(0))).findFirst().orElseThrow();
    CommandWords words = new CommandWords(line.subList(1, line.size()), verb.synopsis());
    ObjectNode step = verb.parser().apply(words);
    words.end();
    return step.removeNulls();
  }

  private static ObjectNode step(String action) {
    return Trees.object().put("action", action);
  }

  private static ObjectNode on(String action, CommandWords words) {
    return step(action).put("selector", words.next());
  }

  private static Verb onElement(String name, String action, String description) {
    return new Verb(name, "SEL", description, words -> on(action, words));
  }

  private static String choice(CommandWords words, String... choices) {
    return words.among(words.next(), choices);
  }

  private static ObjectNode capture(CommandWords words) {
    String name = words.option("--env").orElseThrow(words::wrong);
    String file = words.option("--to").orElseThrow(words::wrong);
    return on("capture", words).put("env", name).put("path", file);
  }

  private static ObjectNode mouse(CommandWords words) {
    String what = choice(words, "move", "click", "down", "up", "wheel");
    ObjectNode step = step("mouse_" + what);
    if (what.equals("wheel")) {
      return step.put("y", words.number(words.next()))
          .put("x", words.optional().map(words::number).orElse(null));
    }
    if (what.matches("move|click")) {
      step.put("x", words.pixel(words.next())).put("y", words.pixel(words.next()));
    }
    return what.equals("move")
        ? step
        : step.put(
            "button",
            words
                .optional()
                .map(button -> words.among(button, "left", "right", "middle"))
                .orElse(null));
  }

  private static ObjectNode timed(CommandWords words, Supplier<ObjectNode> rest) {
    int timeout = words.option("--timeout").map(words::number).orElse(25_000);
    ObjectNode step = rest.get();
    return step.has("ms") ? step : step.put("timeout", timeout);
  }

  private static ObjectNode tab(CommandWords words) {
    String what =
        words
            .optional()
            .map(word -> word.matches("\\d+") ? word : words.among(word, "list", "new", "close"))
            .orElse("list");
    return switch (what) {
      case "list" -> step("tabs");
      case "new" -> step("tab").put("do", what).put("url", words.optional().orElse(null));
      case "close" ->
          step("tab")
              .put("do", what)
              .put("index", words.optional().map(words::number).orElse(null));
      default -> step("tab").put("do", "select").put("index", words.number(what));
    };
  }

  private static ObjectNode scroll(CommandWords words) {
    ObjectNode step = step("scroll").put("selector", words.option("-s", "--selector").orElse(null));
    String way = words.among(words.optional().orElse("down"), "up", "down", "left", "right");
    int pixels = words.optional().map(words::number).orElse(300);

    return step.put(way.matches("up|down") ? "y" : "x", way.matches("up|left") ? -pixels : pixels);
  }

  private static ObjectNode get(CommandWords words) {
    String what =
        choice(
            words,
            "text",
            "html",
            "value",
            "count",
            "box",
            "attr",
            "styles",
            "table",
            "markdown",
            "title",
            "url");
    return switch (what) {
      case "title", "url" -> step(what);
      case "table", "markdown" -> step(what).put("selector", words.optional().orElse(null));
      case "box" -> on(what, words);
      case "styles" -> on(what, words).put("name", words.optional().orElse(null));
      case "text" -> on("text_content", words);
      case "html" -> on("inner_html", words);
      case "value" -> on("input_value", words);
      case "count" -> on("count", words);
      case "attr" -> on("get_attribute", words).put("name", words.next());
      default -> throw words.wrong();
    };
  }

  private static ObjectNode find(CommandWords words) {
    Optional<String> name = words.option("--name");
    String match = words.flag("--exact") ? "s" : "i";
    String by = choice(words, "role", "text", "label", "placeholder", "alt", "title", "testid");
    String value = words.next();
    if (by.equals("role") && !value.matches("[a-z]+")) {
      throw words.wrong();
    }
    String selector =
        switch (by) {
          case "role" ->
              "internal:role="
                  + value
                  + name.map(text -> "[name=" + Trees.quote(text) + match + "]").orElse("");
          case "text", "label" -> "internal:" + by + "=" + Trees.quote(value) + match;
          case "testid" -> "internal:testid=[data-testid=" + Trees.quote(value) + "s]";
          default -> "internal:attr=[" + by + "=" + Trees.quote(value) + match + "]";
        };
    String action =
        words.among(
            words.optional().orElse("click"),
            "click",
            "dblclick",
            "hover",
            "focus",
            "check",
            "uncheck",
            "fill",
            "type",
            "text");
    return switch (action) {
      case "click", "dblclick", "hover", "focus", "check", "uncheck" ->
          step(action).put("selector", selector);
      case "fill", "type" ->
          step(action).put("selector", selector).put("text", String.join(" ", words.rest()));
      case "text" -> step("text_content").put("selector", selector);
      default -> throw words.wrong();
    };
  }

  private static ObjectNode await(CommandWords words) {
    Optional<String> text = words.option("--text", "-t");
    Optional<String> url = words.option("--url", "-u");
    Optional<String> load = words.option("--load", "-l");
    String state = words.option("--state").orElse(null);
    if (url.isPresent()) {
      return step("wait_for_url").put("url", url.get());
    }
    if (load.isPresent()) {
      return step("wait_for_load_state").put("state", load.get());
    }
    if (text.isPresent()) {
      return step("wait_for").put("text", text.get()).put("state", state);
    }
    String what = words.next();
    return what.matches("\\d+")
        ? step("wait").put("ms", words.number(what))
        : step("wait_for").put("selector", what).put("state", state);
  }

  private static ObjectNode set(CommandWords words) {
    return switch (choice(words, "viewport", "media", "offline")) {
      case "viewport" ->
          step("viewport")
              .put("width", words.number(words.next()))
              .put("height", words.number(words.next()));
      case "media" ->
          step("media")
              .put("reduced_motion", words.flag("reduced-motion") ? "reduce" : "no-preference")
              .put("color_scheme", words.optional().orElse(null));
      default ->
          step("offline")
              .put(
                  "offline",
                  words.remaining().isEmpty() || choice(words, "on", "off").equals("on"));
    };
  }
}
