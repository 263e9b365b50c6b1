package securebrowser.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;

/** What it takes to answer a call, without anything that the call says. */
public record OpenCall(JsonNode id, boolean modern, boolean structured) {
  /** Empty for a message that is no tool call. */
  public static Optional<OpenCall> in(byte[] message) {
    try {
      return RpcRequest.parse(message).filter(RpcRequest::isToolCall).map(OpenCall::of);
    } catch (RpcError malformed) {
      return Optional.empty();
    }
  }

  static OpenCall of(RpcRequest request) {
    return new OpenCall(
        request.id(), Protocol.isModern(request), request.meta(ToolCall.STRUCTURED).booleanValue());
  }
}
