package securebrowser.cli.client;

import java.util.concurrent.CompletableFuture;
import securebrowser.common.Failure;
import securebrowser.common.json.Json;
import securebrowser.mcp.RpcError;
import securebrowser.mcp.ToolCall;
import securebrowser.mcp.ToolHost;

/** One session of the gate, as its client sees it. {@link #call} gives results unchanged. */
public interface GateConnection extends ToolHost, AutoCloseable {
  /** Whether the gate can still answer. */
  boolean isAlive();

  /** Ends the session and its browser. */
  @Override
  void close();

  /** A call as an agent makes it; the result has {@code content} and maybe {@code isError}. */
  default Json plain(String tool, Json arguments) {
    return call(new ToolCall(tool, arguments, false, new CompletableFuture<>()));
  }

  default Json structured(String tool, Json arguments) {
    return structured(tool, arguments, new CompletableFuture<>());
  }

  /**
   * The {@code structuredContent} of a call that succeeded.
   *
   * @throws CodedFailure with the gate's code and text otherwise
   */
  default Json structured(String tool, Json arguments, CompletableFuture<Boolean> cancelled) {
    Json result;
    try {
      result = call(new ToolCall(tool, arguments, true, cancelled));
    } catch (RpcError e) {
      throw new CodedFailure(
          e.code() == RpcError.INVALID_PARAMS ? CodedFailure.REFUSED : CodedFailure.FAILED,
          Failure.describe(e));
    }
    Json data = result.get("structuredContent");
    if (result.get("isError").isTrue()) {
      throw new CodedFailure(
          data.get("code").asString(CodedFailure.FAILED),
          data.get("text").asString(result.get("content").get(0).get("text").asString("")));
    }
    return data;
  }
}
