package securebrowser.mcp;

import securebrowser.common.Failure;
import securebrowser.common.json.Json;

/** A JSON-RPC error. */
public final class RpcError extends Failure {
  public static final int PARSE = -32700;
  public static final int INVALID_REQUEST = -32600;
  public static final int UNKNOWN_METHOD = -32601;
  public static final int INVALID_PARAMS = -32602;
  public static final int INTERNAL = -32603;
  public static final int BUSY = -32000;
  public static final int UNSUPPORTED_VERSION = -32022;

  private static final long serialVersionUID = 1;

  private final int code;
  private final transient Json data;

  public RpcError(int code, String message) {
    this(code, message, Json.MISSING);
  }

  public RpcError(int code, String message, Json data) {
    super(message);
    this.code = code;
    this.data = data;
  }

  public int code() {
    return code;
  }

  /** The reply to the request with this id, which is null when it could not be read. */
  public Json reply(Json id) {
    return Json.object()
        .put("jsonrpc", "2.0")
        .put("id", id.isPresent() ? id : Json.NULL)
        .put(
            "error",
            Json.object().put("code", code).put("message", describe(this)).put("data", data));
  }
}
