package securebrowser.cli.action;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import securebrowser.cli.client.GateConnection;
import securebrowser.config.json.Trees;
import securebrowser.mcp.ToolCall;
import securebrowser.mcp.ToolResult;
import securebrowser.mcp.table.Wording;

/**
 * One action about to run. An argument that was not given is null here, and a null is left out of a
 * call to the gate.
 *
 * @param arguments as {@link Action#check} returned them
 * @param directory where the caller's own paths start; empty for an MCP client, which gets only the
 *     exchange
 * @param changes where to keep what changed on the page, if that is wanted
 */
public record ActionCall(
    GateConnection gate,
    Wording words,
    ObjectNode arguments,
    Optional<Path> directory,
    CompletableFuture<Boolean> cancelled,
    List<String> notes,
    Optional<List<String>> changes) {
  /** Calls the gate, and keeps its notes for the user. */
  ToolResult.Data call(String tool, ObjectNode toolArguments) {
    ToolResult.Data result = callForFile(tool, toolArguments);
    result.files().forEach(file -> notes.add("Downloaded: " + file));
    return result;
  }

  /** The same, for an action that sees to the file itself. */
  ToolResult.Data callForFile(String tool, ObjectNode toolArguments) {
    ToolResult.Data result =
        gate.structured(
            new ToolCall(tool, toolArguments.removeNulls(), true, changes.isPresent(), cancelled),
            words);
    changes.ifPresent(all -> result.changes().ifPresent(all::add));
    result.notes().forEach(note -> notes.add(result.worded(note, words)));
    result.dialog().ifPresent(dialog -> notes.add("Open: " + dialog));
    return result;
  }

  /** The text of a call's result. */
  JsonNode textOf(String tool, ObjectNode toolArguments) {
    return TextNode.valueOf(call(tool, toolArguments).text());
  }

  ToolResult.Data act(String action, ObjectNode more) {
    return call("secure_act", more.put("action", action).put("timeout", seconds()));
  }

  JsonNode read(String what, ObjectNode more) {
    return GateConnection.valueOf(call("secure_read", more.put("what", what)));
  }

  /** The page's {@code url} or {@code title}. */
  JsonNode ofPage(String key) {
    return PageLocation.of(call("secure_read", Trees.object().put("what", "page"))).path(key);
  }

  boolean has(String name) {
    return arguments.has(name);
  }

  @Nullable String text(String name) {
    return arguments.path(name).textValue();
  }

  String text(String name, String fallback) {
    return arguments.path(name).asText(fallback);
  }

  @Nullable Integer number(String name) {
    return has(name) ? number(name, 0) : null;
  }

  int number(String name, int fallback) {
    return arguments.path(name).asInt(fallback);
  }

  boolean flag(String name) {
    return arguments.path(name).booleanValue();
  }

  /** A new object with the selector as its target. */
  ObjectNode target() {
    return Trees.object().put("target", targetIn("selector"));
  }

  @Nullable String targetIn(String name) {
    return has(name) ? text(name, "").replaceFirst("^(@|ref=)(?=(f\\d+)?e\\d+$)", "") : null;
  }

  /** The time-out in seconds, as the gate takes it. */
  @Nullable Double seconds() {
    return has("timeout") ? number("timeout", 0) / 1000.0 : null;
  }
}
