package securebrowser.cli.action;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import securebrowser.common.Records;
import securebrowser.mcp.ToolResult;

/** Where the page is: the result of an action that reads nothing. */
record PageLocation(Optional<String> url, Optional<String> title) {
  static JsonNode of(ToolResult.Data result) {
    return Records.tree(new PageLocation(result.url(), result.title()));
  }
}
