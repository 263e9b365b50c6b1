package securebrowser.mcp;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.concurrent.CompletableFuture;

/**
 * One {@code tools/call}.
 *
 * @param arguments not yet checked against the tool
 * @param structured whether the client is a program, which wants data and not prose
 * @param cancelled completes when the client has given up on the call
 */
public record ToolCall(
    String name,
    ObjectNode arguments,
    boolean structured,
    boolean changes,
    CompletableFuture<Boolean> cancelled) {
  /** The key with which a program asks for what changed on the page too. */
  public static final String CHANGES = "secure-browser/changes";

  /** The key in {@code params._meta} that asks for a structured result. */
  public static final String STRUCTURED = "secure-browser/structured";

  /** An agent is always told what changed. */
  public ToolCall(
      String name, ObjectNode arguments, boolean structured, CompletableFuture<Boolean> cancelled) {
    this(name, arguments, structured, !structured, cancelled);
  }
}
