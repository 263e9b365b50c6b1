package securebrowser.mcp;

import java.util.concurrent.CompletableFuture;
import securebrowser.common.json.Json;

/**
 * One {@code tools/call}.
 *
 * @param arguments an object, not yet checked against the tool
 * @param structured whether the client is a program, which wants data and not prose
 * @param cancelled completes when the client has given up on the call
 */
public record ToolCall(
    String name, Json arguments, boolean structured, CompletableFuture<Boolean> cancelled) {
  /** The key in {@code params._meta} that asks for a structured result. */
  public static final String STRUCTURED = "secure-browser/structured";

  /** A tool's result that is one text. */
  public static Json textResult(String text, boolean isError) {
    return Json.object()
        .put("content", Json.array().add(Json.object().put("type", "text").put("text", text)))
        .put("isError", isError);
  }
}
