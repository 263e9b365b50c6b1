package securebrowser.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import securebrowser.common.Failure;
import securebrowser.config.json.Trees;

/** A JSON-RPC error. */
public final class RpcError extends Failure {
  public static final int PARSE = -32700;
  public static final int INVALID_REQUEST = -32600;
  public static final int UNKNOWN_METHOD = -32601;
  public static final int INVALID_PARAMS = -32602;
  public static final int INTERNAL = -32603;
  public static final int HEADER_MISMATCH = -32020;
  public static final int UNSUPPORTED_VERSION = -32022;

  // A server's own codes lie outside the range from -32768 to -32000, which is reserved.
  public static final int BUSY = 1001;
  public static final int ENDING = 1002;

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

  public JsonNode data() {
    return data;
  }

  /** The reply to the request with this id, which has no id if that could not be read. */
  public ObjectNode reply(JsonNode id) {
    ObjectNode reply = Trees.object().put("jsonrpc", "2.0");
    if (Trees.isPresent(id)) {
      reply.set("id", id);
    }
    ObjectNode error = reply.putObject("error").put("code", code).put("message", describe(this));
    if (!data.isMissingNode()) {
      error.set("data", data);
    }
    return reply;
  }
}
