package securebrowser.gate.browser;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;
import securebrowser.gate.policy.WebUrl;

/**
 * Where a call will work.
 *
 * @param url the page that it names
 * @param stays whether it works on the current tab's page
 */
public record Destination(Optional<String> url, boolean stays) {
  public static Destination of(String tool, ObjectNode arguments) {
    Optional<String> url =
        Optional.ofNullable(arguments.get("url")).map(text -> new WebUrl(text.asText()).text());
    return new Destination(url, url.isEmpty() && !tool.matches("browser_(tabs|navigate_back)"));
  }
}
