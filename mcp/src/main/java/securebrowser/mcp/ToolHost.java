package securebrowser.mcp;

import securebrowser.common.json.Json;

/** What a server offers. */
public interface ToolHost {
  /** The array for {@code tools/list}. */
  Json tools();

  /**
   * Runs a tool and returns its result.
   *
   * @throws RpcError for a tool or an argument that does not exist
   */
  Json call(ToolCall call);

  /** Hears of a message that was refused before it became a call. */
  default void refused(RpcError error) {}
}
