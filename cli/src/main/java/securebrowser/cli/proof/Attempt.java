package securebrowser.cli.proof;

import com.fasterxml.jackson.databind.node.ObjectNode;
import securebrowser.cli.client.GateConnection;
import securebrowser.common.Failure;
import securebrowser.mcp.RpcError;
import securebrowser.mcp.ToolResult;

/** What an agent gets back from one call. */
record Attempt(boolean refused, String text) {
  static Attempt of(GateConnection gate, String tool, ObjectNode arguments) {
    try {
      ToolResult result = gate.plain(tool, arguments);
      return new Attempt(result.isError(), result.text());
    } catch (RpcError e) {
      return new Attempt(true, Failure.describe(e));
    }
  }
}
