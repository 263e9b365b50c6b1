package securebrowser.mcp;

import com.fasterxml.jackson.databind.JsonNode;

/** What it takes to answer a call, without anything that the call says. */
public record OpenCall(JsonNode id, boolean modern, boolean structured) {
  static OpenCall of(RpcRequest request) {
    return new OpenCall(
        request.id(), Protocol.isModern(request), request.meta(ToolCall.STRUCTURED).booleanValue());
  }
}
