package securebrowser.cli.action;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Locale;
import securebrowser.cli.client.GateConnection;
import securebrowser.common.Text;
import securebrowser.config.json.Trees;
import securebrowser.console.CodedFailure;
import securebrowser.mcp.ToolResult;

/** The action {@code request}. It fails unless the server says that the request has worked. */
final class RequestStep {
  private static final int MAX_QUOTED = 2000;

  private RequestStep() {}

  /** Returns the status, the type, the next page or the location, and the body or its path. */
  static JsonNode run(ActionCall step) {
    OwnFiles.prepareDestination(step);
    ToolResult.Data result = step.callForFile(step.operation(), argumentsOf(step));
    ObjectNode response = GateConnection.valueOf(result).deepCopy();
    step.notes().add(0, summary(response));
    int status = response.path("status").asInt();
    // A form is answered with a redirect when it has worked, but a read has then not got its
    // answer.
    boolean reads = step.text("method", step.has("body") ? "POST" : "GET").equalsIgnoreCase("GET");
    if (status >= 400 || (status >= 300 && (reads || step.has("path")))) {
      String body =
          Text.oneLine(response.path("body").asText().strip().replaceAll("\\s+", " "), MAX_QUOTED);
      throw new CodedFailure(
          CodedFailure.FAILED,
          "the server answered " + status + (body.isEmpty() ? "" : ": " + body));
    }
    boolean saved = status < 300 && !response.has("body");
    return saved ? response.set("path", OwnFiles.fetched(step, result)) : response;
  }

  /** The body alone, so that it can be piped, or else the file's path. */
  static String printed(JsonNode response) {
    return response.path("path").asText(response.path("body").asText());
  }

  private static ObjectNode argumentsOf(ActionCall step) {
    ObjectNode arguments = step.toolArguments();
    if (step.has("method")) {
      arguments.put("method", step.text("method", "").toUpperCase(Locale.ROOT));
    }
    // A flow may give JSON as it is, so that a parameter in it needs no escapes.
    if (step.has("body") && !arguments.path("body").isTextual()) {
      arguments.put("body", Trees.text(arguments.path("body")));
    }
    return arguments;
  }

  private static String summary(ObjectNode response) {
    return String.join(
        ", ",
        response
            .propertyStream()
            .filter(entry -> !entry.getKey().equals("body"))
            .map(entry -> entry.getKey() + ": " + entry.getValue().asText())
            .toList());
  }
}
