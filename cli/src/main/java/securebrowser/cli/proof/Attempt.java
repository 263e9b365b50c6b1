package securebrowser.cli.proof;

import securebrowser.cli.client.Gate;
import securebrowser.core.Failure;
import securebrowser.core.json.Json;
import securebrowser.core.mcp.RpcError;

/** What an agent gets back from one call. */
record Attempt(boolean refused, String text) {
  static Attempt of(Gate gate, String tool, Json arguments) {
    try {
      Json result = gate.plain(tool, arguments);
      return new Attempt(
          result.get("isError").isTrue(), result.get("content").get(0).get("text").asString());
    } catch (RpcError e) {
      return new Attempt(true, Failure.describe(e));
    }
  }
}
