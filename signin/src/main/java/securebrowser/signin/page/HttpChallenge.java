package securebrowser.signin.page;

import com.google.gson.JsonObject;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Page;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import securebrowser.common.Origin;
import securebrowser.common.Records;
import securebrowser.config.Urls;

/**
 * Loads a page again with a person's answer to its HTTP challenge. The answer is given once, and
 * only to the origin that asked. Chromium then remembers it for this window.
 */
final class HttpChallenge {
  private final CDPSession session;
  private final Origin asker;
  private Optional<Map<String, String>> answer;

  private HttpChallenge(Page page, Origin asker, String name, String password) {
    this.session = page.context().newCDPSession(page);
    this.asker = asker;
    this.answer =
        Optional.of(
            Map.of("response", "ProvideCredentials", "username", name, "password", password));
  }

  /** {@code login} is the name, a colon and the password. A name can hold no colon. */
  static void answer(Page page, Origin asker, String login) {
    String[] parts = login.split(":", 2);
    new HttpChallenge(page, asker, parts[0], parts.length > 1 ? parts[1] : "").reload();
  }

  private void reload() {
    session.on(
        "Fetch.requestPaused",
        held -> send("Fetch.continueRequest", Map.of("requestId", idOf(held))));
    session.on("Fetch.authRequired", this::respond);
    send(
        "Fetch.enable",
        Map.of(
            "handleAuthRequests", true, "patterns", List.of(Map.of("resourceType", "Document"))));
    send("Page.reload", Map.of());
  }

  private void respond(JsonObject challenged) {
    JsonObject challenge = challenged.getAsJsonObject("authChallenge");
    boolean same =
        challenge.get("source").getAsString().equals("Server")
            && Urls.originOf(challenge.get("origin").getAsString()).equals(Optional.of(asker));
    Map<String, String> response =
        answer.filter(any -> same).orElse(Map.of("response", "CancelAuth"));
    answer = Optional.empty();
    send(
        "Fetch.continueWithAuth",
        Map.of("requestId", idOf(challenged), "authChallengeResponse", response));
    send("Fetch.disable", Map.of());
  }

  private static String idOf(JsonObject event) {
    return event.get("requestId").getAsString();
  }

  private void send(String method, Map<String, ?> params) {
    Screencast.send(session, method, Records.tree(params));
  }
}
