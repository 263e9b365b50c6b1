package securebrowser.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.stream.Stream;

/** Who has a session's browser. Unless it is the agent, every result says so in its metadata. */
public enum BrowserControl {
  AGENT,
  PERSON,
  /** The session has been ended, and the agent has been told. */
  ENDED;

  private static final String KEY = "secure-browser/control";

  public static BrowserControl in(JsonNode result) {
    String said = result.path("_meta").path(KEY).asText();
    return Stream.of(values()).filter(it -> it.name().equals(said)).findFirst().orElse(AGENT);
  }

  void addTo(ObjectNode result) {
    if (this != AGENT) {
      result.withObjectProperty("_meta").put(KEY, name());
    }
  }
}
