package securebrowser.cli.proof;

import com.fasterxml.jackson.databind.node.ObjectNode;
import securebrowser.cli.client.GateConnection;
import securebrowser.common.Failure;
import securebrowser.config.json.Trees;
import securebrowser.mcp.RpcError;
import securebrowser.mcp.ToolResult;

/** Calls the gate as an agent does. */
record Agent(GateConnection gate) {
  /** What the agent gets back from one call. */
  record Attempt(boolean refused, String text) {}

  Attempt open(String url) {
    return call("browser_navigate", "url", url);
  }

  Attempt call(String tool, String argument, String value) {
    return call(tool, Trees.object().put(argument, value));
  }

  Attempt call(String tool, ObjectNode arguments) {
    try {
      ToolResult result = gate.plain(tool, arguments);
      return new Attempt(result.isError(), result.text());
    } catch (RpcError e) {
      return new Attempt(true, Failure.describe(e));
    }
  }
}
