package securebrowser.cli.action;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import securebrowser.common.Failure;
import securebrowser.common.Text;
import securebrowser.config.json.Trees;
import securebrowser.console.CodedFailure;
import securebrowser.mcp.table.Operation;
import securebrowser.mcp.table.Tool.FixedFunction;

/** Runs an action. One that has no case here passes its keys on, as its row says. */
public final class Handlers {
  private Handlers() {}

  /** The result is the value that was read, or where the page now is. */
  public static JsonNode run(ActionCall step) {
    ObjectNode given = step.toolArguments();
    JsonNode value =
        switch (step.action()) {
          case WAIT_FOR_LOAD_STATE -> pass(step, given.put("state", step.text("state", "load")));
          case DBLCLICK -> pass(step, given.put("doubleClick", true));
          case CAPTURE -> EnvFile.capture(step);
          case PRESS ->
              step.has("selector")
                  ? step.act(FixedFunction.PRESS, step.target().put("text", step.text("key", "")))
                  : pass(step, given);
          case SET_INPUT_FILES -> OwnFiles.upload(step);
          case SCROLL ->
              step.has("selector") && !step.has("x") && !step.has("y")
                  ? step.act(FixedFunction.SCROLL_INTO_VIEW, given)
                  : pass(step, given.put("y", step.number("y", step.has("x") ? 0 : 300)));
          case WAIT_FOR -> awaitElement(step, given);
          case WAIT -> pause(step);
          case OFFLINE ->
              step.act(
                  step.flag("offline") ? FixedFunction.OFFLINE : FixedFunction.ONLINE,
                  Trees.object());
          case SCREENSHOT, PDF -> OwnFiles.save(step);
          case DOWNLOAD -> OwnFiles.download(step);
          case EVAL -> evaluate(step);
          case IS_VISIBLE, IS_ENABLED, IS_CHECKED -> state(pass(step, given), step.action().result);
          case TITLE, URL -> step.ofPage(step.action().result);
          case CONSOLE -> pass(step, given.put("level", "info"));
          case ERRORS -> pass(step, given.put("level", "error"));
          case DIALOG_STATUS ->
              step.callForFile(step.operation(), given)
                  .dialog()
                  .<JsonNode>map(TextNode::valueOf)
                  .orElse(NullNode.instance);
          case TAB ->
              pass(step, step.has("id") ? given.put("index", tabIndex(step)).without("id") : given);
          case REQUESTS -> {
            String literal = step.text("filter", "").replaceAll("\\p{Punct}", "\\\\$0");
            yield pass(step, given.put("static", true).put("filter", literal));
          }
          case REQUEST -> RequestStep.run(step);
          case SAVE_FLOW -> OwnFiles.saveFlow(step);
          case EXPECT -> Expectation.await(step);
          default -> pass(step, given);
        };
    return value.isMissingNode() ? NullNode.instance : value;
  }

  private static JsonNode pass(ActionCall step, ObjectNode arguments) {
    Operation operation = step.operation();
    if (step.action().result.isEmpty()) {
      return step.act(operation, arguments);
    }
    return operation instanceof FixedFunction function
        ? step.read(function, arguments)
        : TextNode.valueOf(step.call(operation, arguments).text());
  }

  private static JsonNode awaitElement(ActionCall step, ObjectNode given) {
    if (!step.has("selector")) {
      given.put(
          "target", "internal:text=" + Trees.quote(step.text("text", "")) + "i >> visible=true");
    }
    return pass(step, given.put("state", step.text("state", "visible")).without("text"));
  }

  private static int tabIndex(ActionCall step) {
    String id = step.text("id", "");
    int index = step.read(FixedFunction.TABS, Trees.object()).findValuesAsText("id").indexOf(id);
    if (index < 0) {
      throw new CodedFailure(
          CodedFailure.NOT_FOUND,
          "there is no tab " + Text.quote(id) + "; list the tabs for their ids");
    }
    return index;
  }

  private static JsonNode state(JsonNode state, String key) {
    if (!state.has(key)) {
      throw new CodedFailure(
          CodedFailure.NOT_FOUND,
          state.path("exists").booleanValue()
              ? "the element is no checkbox or radio button; name one that is"
              : "no element matches; take a snapshot for fresh refs, or correct the selector");
    }
    return state.get(key);
  }

  private static JsonNode pause(ActionCall step) {
    if (step.cancelled()
        .copy()
        .completeOnTimeout(false, step.number("ms", 0), MILLISECONDS)
        .join()) {
      throw new CodedFailure(CodedFailure.CANCELLED, "the wait was cancelled");
    }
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
    String text = step.call(step.operation(), Trees.object().put("function", function)).text();
    try {
      return text.equals("undefined") ? NullNode.instance : Trees.parse(text);
    } catch (Failure maskedNumber) {
      return TextNode.valueOf(text);
    }
  }
}
