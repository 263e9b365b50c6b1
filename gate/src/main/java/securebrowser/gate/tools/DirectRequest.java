package securebrowser.gate.tools;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import securebrowser.common.Failure;
import securebrowser.config.json.Trees;
import securebrowser.gate.policy.ToolError;
import securebrowser.gate.policy.WebUrl;

/**
 * All that the agent may say of a request that {@code secure_request} sends.
 *
 * @param headers at most Accept and Content-Type
 */
record DirectRequest(
    String method, String url, Map<String, String> headers, Optional<String> body) {
  private static final int MAX_URL = 64 << 10;
  private static final int MAX_HEADER = 1000;

  /** {@code arguments} have passed the tool's schema. */
  static DirectRequest of(ObjectNode arguments) {
    Optional<String> body = text(arguments, "body");
    String method = text(arguments, "method").orElse(body.isPresent() ? "POST" : "GET");
    if (body.isPresent() && method.matches("GET|HEAD")) {
      throw wrong("a " + method + " has no body; put the parameters into the URL, or use POST");
    }
    Map<String, String> headers = new HashMap<>();
    text(arguments, "accept").ifPresent(value -> headers.put("accept", header("Accept", value)));
    text(arguments, "contentType")
        .or(() -> body.map(DirectRequest::typeOf))
        .ifPresent(value -> headers.put("content-type", header("Content-Type", value)));
    return new DirectRequest(method, address(arguments.path("url").asText()), headers, body);
  }

  /** Whether it says no more than opening its address would. */
  boolean isOnlyAnAddress() {
    return method.equals("GET") && headers.isEmpty();
  }

  private static Optional<String> text(ObjectNode arguments, String name) {
    return Optional.ofNullable(arguments.path(name).textValue());
  }

  private static String address(String written) {
    WebUrl url = new WebUrl(written);
    if (url.origin().isEmpty() || url.text().length() > MAX_URL) {
      throw wrong("give an http or https URL of at most " + MAX_URL + " characters");
    }
    if (url.text().matches("(?s)[^/]*//[^/\\\\?#]*@.*")) {
      throw wrong("the URL has a user name or password; leave that out, since the login is added");
    }
    return url.text();
  }

  // A line break would begin another header.
  private static String header(String name, String value) {
    if (!value.matches("[ -~]{1," + MAX_HEADER + "}")) {
      throw wrong(
          "%s must be one line of 1 to %d ASCII characters, such as application/json"
              .formatted(name, MAX_HEADER));
    }
    return value;
  }

  private static String typeOf(String body) {
    String form = "application/x-www-form-urlencoded";
    try {
      return Trees.parse(body).isContainerNode() ? "application/json" : form;
    } catch (Failure notJson) {
      if (body.matches("(?s)[\\s\\uFEFF]*[{\\[<].*")) {
        throw wrong("the body is neither valid JSON nor a form; correct it, or give its type");
      }
      return form;
    }
  }

  private static ToolError wrong(String problem) {
    return new ToolError(ToolError.Code.BAD_ARGUMENT, problem);
  }
}
