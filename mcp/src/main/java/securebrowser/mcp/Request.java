package securebrowser.mcp;

import java.util.Optional;
import securebrowser.common.Failure;
import securebrowser.common.json.Json;

/**
 * A client's request, or its notification when the id is missing.
 *
 * @param params an object, or missing
 */
public record Request(Json id, String method, Json params) {
  /** The size limit of one message from a client. */
  public static final int MAX_BYTES = 4 << 20;

  private static final int MAX_ID_LENGTH = 256;

  /** Parses one message; empty for a client's reply, since we never ask anything. */
  public static Optional<Request> parse(byte[] bytes) {
    Json message;
    try {
      message = Json.parse(bytes);
    } catch (Failure e) {
      throw new RpcError(RpcError.PARSE, Failure.describe(e));
    }
    if (!message.is(Json.Type.OBJECT)) {
      throw invalid("a message must be one JSON object; batches are not accepted");
    }
    if (!message.has("method") && (message.has("result") || message.has("error"))) {
      return Optional.empty();
    }
    Json id = message.get("id");
    if (message.has("id") && !isId(id)) {
      throw invalid("an id must be an integer, or a string of at most 256 characters");
    }
    // With a usable id the error can be addressed, so the rest is checked in validate.
    boolean wellFormed =
        message.get("jsonrpc").asString("").equals("2.0")
            && (!message.get("params").isPresent() || message.get("params").is(Json.Type.OBJECT));
    Request request =
        new Request(
            id, wellFormed ? message.get("method").asString("") : "", message.get("params"));
    if (request.isNotification()) {
      request.validate();
    }
    return Optional.of(request);
  }

  public boolean isNotification() {
    return !id.isPresent();
  }

  /** A member of {@code params._meta}. */
  public Json meta(String key) {
    return params.get("_meta").get(key);
  }

  void validate() {
    if (method.isEmpty()) {
      throw invalid("a request needs \"jsonrpc\": \"2.0\", a method, and an object as its params");
    }
  }

  private static boolean isId(Json id) {
    return id.is(Json.Type.STRING)
        ? id.asString().length() <= MAX_ID_LENGTH
        : id.is(Json.Type.NUMBER)
            && id.toString().chars().allMatch(c -> c == '-' || Character.isDigit(c));
  }

  private static RpcError invalid(String message) {
    return new RpcError(RpcError.INVALID_REQUEST, message);
  }
}
