package securebrowser.cli.action;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import securebrowser.cli.client.GateConnection;
import securebrowser.common.Records;
import securebrowser.config.json.Trees;
import securebrowser.mcp.ToolCall;
import securebrowser.mcp.ToolResult;
import securebrowser.mcp.table.Action;
import securebrowser.mcp.table.Operation;
import securebrowser.mcp.table.Tool.FixedFunction;
import securebrowser.mcp.table.Wording;

/**
 * One action about to run.
 *
 * @param arguments as {@link Action#check} returned them
 * @param directory where the caller's own paths start; empty for an MCP client, which gets only the
 *     exchange
 * @param changes where to keep what changed on the page, if that is wanted
 */
public record ActionCall(
    GateConnection gate,
    Wording words,
    Action action,
    ObjectNode arguments,
    Optional<Path> directory,
    CompletableFuture<Boolean> cancelled,
    List<String> notes,
    Optional<List<String>> changes) {
  /** Calls the gate, and keeps its notes for the user. */
  ToolResult.Data call(Operation operation, ObjectNode toolArguments) {
    ToolResult.Data result = callForFile(operation, toolArguments);
    result.files().forEach(file -> notes.add("Downloaded: " + file));
    return result;
  }

  /** The same, for an action that sees to the file itself. */
  ToolResult.Data callForFile(Operation operation, ObjectNode toolArguments) {
    if (operation instanceof FixedFunction function) {
      toolArguments.put(function.argument(), function.toString());
    }
    String tool = operation.tool().toString();
    ToolResult.Data result =
        gate.structured(
            new ToolCall(tool, toolArguments, true, changes.isPresent(), cancelled), words);
    changes.ifPresent(all -> result.changes().ifPresent(all::add));
    result.notes().forEach(note -> notes.add(result.worded(note, words)));
    result.dialog().ifPresent(dialog -> notes.add("Open: " + dialog));
    return result;
  }

  /** Calls the gate, and returns where the page then is. */
  JsonNode act(Operation operation, ObjectNode toolArguments) {
    ToolResult.Data result = call(operation, toolArguments);
    return Records.tree(new PageLocation(result.url(), result.title()));
  }

  JsonNode read(FixedFunction what, ObjectNode toolArguments) {
    return GateConnection.valueOf(call(what, toolArguments));
  }

  /** The page's {@code url} or {@code title}. */
  JsonNode ofPage(String key) {
    return act(FixedFunction.PAGE, Trees.object()).path(key);
  }

  boolean has(String name) {
    return arguments.has(name);
  }

  String text(String name, String fallback) {
    return arguments.path(name).asText(fallback);
  }

  int number(String name, int fallback) {
    return arguments.path(name).asInt(fallback);
  }

  boolean flag(String name) {
    return arguments.path(name).booleanValue();
  }

  Operation operation() {
    return action.operation.orElseThrow();
  }

  /** A new object with the arguments as the action's tool takes them. */
  ObjectNode toolArguments() {
    return action.toolArguments(arguments);
  }

  /** A new object with the selector as its target. */
  ObjectNode target() {
    return toolArguments().retain("target");
  }
}
