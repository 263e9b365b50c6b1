package securebrowser.cli.proof;

import securebrowser.cli.client.GateConnection;
import securebrowser.common.Failure;
import securebrowser.common.json.Json;
import securebrowser.mcp.RpcError;

/** What an agent gets back from one call. */
record Attempt(boolean refused, String text) {
  static Attempt of(GateConnection gate, String tool, Json arguments) {
    try {
      Json result = gate.plain(tool, arguments);
      return new Attempt(
          result.get("isError").isTrue(), result.get("content").get(0).get("text").asString());
    } catch (RpcError e) {
      return new Attempt(true, Failure.describe(e));
    }
  }
}
