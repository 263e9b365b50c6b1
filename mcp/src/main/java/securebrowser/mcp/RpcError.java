package securebrowser.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import securebrowser.common.Failure;
import securebrowser.trees.Trees;

/** A JSON-RPC error. */
public final class RpcError extends Failure {
  public static final int PARSE = -32700;
  public static final int INVALID_REQUEST = -32600;
  public static final int UNKNOWN_METHOD = -32601;
  public static final int INVALID_PARAMS = -32602;
  public static final int INTERNAL = -32603;
  public static final int BUSY = -32000;
  public static final int ENDING = -32003;
  public static final int UNSUPPORTED_VERSION = -32022;

  private static final long serialVersionUID = 1;

  private final int code;
  private final transient JsonNode data;

  public RpcError(int code, String message) {
    this(code, message, MissingNode.getInstance());
  }

  public RpcError(int code, String message, JsonNode data) {
    super(message);
    this.code = code;
    this.data = data;
  }

  public int code() {
    return code;
  }

  /** The reply to the request with this id, which is null when it could not be read. */
  public ObjectNode reply(JsonNode id) {
    ObjectNode reply = Trees.object().put("jsonrpc", "2.0");
    reply.set("id", Trees.isPresent(id) ? id : NullNode.instance);
    ObjectNode error = reply.putObject("error").put("code", code).put("message", describe(this));
    if (!data.isMissingNode()) {
      error.set("data", data);
    }
    return reply;
  }
}
