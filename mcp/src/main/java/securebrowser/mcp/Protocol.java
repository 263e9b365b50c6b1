package securebrowser.mcp;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import securebrowser.common.Failure;
import securebrowser.common.Text;
import securebrowser.common.Version;
import securebrowser.common.json.Json;

/**
 * Answers requests of both eras: after a handshake, or each with its own version. It has no state.
 */
public final class Protocol {
  public static final String MODERN = "2026-07-28";
  public static final List<String> HANDSHAKE_VERSIONS =
      List.of("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05");
  public static final String VERSION_KEY = "io.modelcontextprotocol/protocolVersion";

  private static final String CAPABILITIES_KEY = "io.modelcontextprotocol/clientCapabilities";
  private static final int CACHE_MILLIS = 60_000;
  private static final String INSTRUCTIONS =
      "A browser that is already signed in to the user's registered sites. You cannot read passwords"
          + " or sessions and never need to: on a sign-in page, call secure_login. An action returns"
          + " the new page or what changed, with refs, so a snapshot after it is rarely needed. A"
          + " target is a ref or a selector. Text like [masked: ...] hides a secret; secure_capture"
          + " saves such a value to a file. Files to upload must be in the exchange directory: stage"
          + " one with `secure-browser put FILE`.";

  private Protocol() {}

  /** The reply to a request, a result or an error. */
  public static Json answer(Request request, ToolHost host, CompletableFuture<Boolean> cancelled) {
    try {
      request.validate();
      Json result =
          isModern(request)
              ? modern(request, host, cancelled)
              : handshakeEra(request, host, cancelled);
      return Json.object().put("jsonrpc", "2.0").put("id", request.id()).put("result", result);
    } catch (RpcError e) {
      return e.reply(request.id());
    } catch (RuntimeException e) {
      return new RpcError(RpcError.INTERNAL, Failure.describe(e)).reply(request.id());
    }
  }

  public static boolean isModern(Request request) {
    return request.meta(VERSION_KEY).isPresent();
  }

  private static Json handshakeEra(
      Request request, ToolHost host, CompletableFuture<Boolean> cancelled) {
    return switch (request.method()) {
      case "initialize" -> {
        String asked = request.params().get("protocolVersion").asString("");
        yield description()
            .put(
                "protocolVersion",
                HANDSHAKE_VERSIONS.contains(asked) ? asked : HANDSHAKE_VERSIONS.get(0))
            .put("serverInfo", serverInfo());
      }
      case "ping" -> Json.object();
      case "tools/list" -> Json.object().put("tools", host.tools());
      case "tools/call" -> call(request, host, cancelled);
      default -> throw unknown(request);
    };
  }

  private static Json modern(Request request, ToolHost host, CompletableFuture<Boolean> cancelled) {
    Json supported = Json.array().add(MODERN);
    HANDSHAKE_VERSIONS.forEach(supported::add);
    String asked = request.meta(VERSION_KEY).asString("");
    if (!asked.equals(MODERN)) {
      throw new RpcError(
          RpcError.UNSUPPORTED_VERSION,
          "unsupported protocol version; use " + MODERN + ", or start with initialize",
          Json.object().put("supported", supported).put("requested", Text.oneLine(asked, 64)));
    }
    if (!request.meta(CAPABILITIES_KEY).is(Json.Type.OBJECT)) {
      throw new RpcError(RpcError.INVALID_PARAMS, "params._meta lacks " + CAPABILITIES_KEY);
    }
    Json result =
        switch (request.method()) {
          case "server/discover" -> cacheable(description().put("supportedVersions", supported));
          case "tools/list" -> cacheable(Json.object().put("tools", host.tools()));
          case "tools/call" -> call(request, host, cancelled);
          default -> throw unknown(request);
        };
    return result
        .put("resultType", "complete")
        .put("_meta", Json.object().put("io.modelcontextprotocol/serverInfo", serverInfo()));
  }

  private static Json call(Request request, ToolHost host, CompletableFuture<Boolean> cancelled) {
    Json name = request.params().get("name");
    Json arguments = request.params().get("arguments");
    if (!name.is(Json.Type.STRING) || (arguments.isPresent() && !arguments.is(Json.Type.OBJECT))) {
      throw new RpcError(
          RpcError.INVALID_PARAMS, "a call needs a name, and an object as its arguments");
    }
    return host.call(
        new ToolCall(
            name.asString(),
            arguments.copy(),
            request.meta(ToolCall.STRUCTURED).isTrue(),
            cancelled));
  }

  private static Json description() {
    return Json.object()
        .put("capabilities", Json.object().put("tools", Json.object()))
        .put("instructions", INSTRUCTIONS);
  }

  private static Json serverInfo() {
    return Json.object().put("name", "playwright-secure").put("version", Version.current());
  }

  private static Json cacheable(Json result) {
    return result.put("ttlMs", CACHE_MILLIS).put("cacheScope", "private");
  }

  private static RpcError unknown(Request request) {
    return new RpcError(RpcError.UNKNOWN_METHOD, "unknown method " + Text.quote(request.method()));
  }
}
