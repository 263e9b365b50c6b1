package securebrowser.cli.action;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import securebrowser.cli.client.GateConnection;
import securebrowser.common.json.Json;

/**
 * One action about to run.
 *
 * @param directory where the caller's own paths start; empty for an MCP client, which gets only the
 *     exchange
 */
public record Step(
    GateConnection gate,
    Json arguments,
    Optional<Path> directory,
    CompletableFuture<Boolean> cancelled,
    List<String> notes) {
  /** Calls the gate, and keeps its notes for the user. */
  Json call(String tool, Json toolArguments) {
    Json result = gate.structured(tool, toolArguments, cancelled);
    notes.addAll(result.get("notes").asStrings());
    if (result.has("dialog")) {
      notes.add("Open: " + result.get("dialog").asString());
    }
    return result;
  }

  Json get(String name) {
    return arguments.get(name);
  }

  /** A new object with the selector as its target, if there is one. */
  Json target() {
    return Json.object().put("target", targetIn("selector"));
  }

  Json targetIn(String name) {
    return get(name).isPresent()
        ? Json.of(get(name).asString().replaceFirst("^(@|ref=)(?=(f\\d+)?e\\d+$)", ""))
        : Json.MISSING;
  }

  /** The time-out in seconds, as the gate takes it. */
  Json timeout() {
    return get("timeout").isPresent() ? Json.of(get("timeout").asDouble() / 1000) : Json.MISSING;
  }

  Json act(String action, Json more) {
    return call("secure_act", more.put("action", action).put("timeout", timeout()));
  }

  Json read(String what, Json more) {
    return call("secure_read", more.put("what", what)).get("value");
  }
}
