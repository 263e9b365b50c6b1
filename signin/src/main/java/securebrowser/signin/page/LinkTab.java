package securebrowser.signin.page;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Page;
import java.util.Optional;
import java.util.Set;
import securebrowser.common.Origin;
import securebrowser.config.Urls;

/**
 * A new tab that goes to no page by itself. Each redirect, by a response or by script, is stopped
 * and kept for the caller to judge. Playwright's own routes would not see a response's.
 */
final class LinkTab implements AutoCloseable {
  private final Window window;
  private final Set<Origin> origins;
  private final Page page;
  private final CDPSession session;
  private final String topFrame;
  private boolean visiting;
  private Optional<String> stopped = Optional.empty();

  /** A page may post its own form to one of the {@code origins}. */
  LinkTab(Window window, Set<Origin> origins) {
    this.window = window;
    this.origins = origins;
    page = window.context().newPage();
    session = window.context().newCDPSession(page);
    JsonObject tree = session.send("Page.getFrameTree").getAsJsonObject("frameTree");
    topFrame = tree.getAsJsonObject("frame").get("id").getAsString();
    session.on("Fetch.requestPaused", this::decide);
    JsonArray patterns = new JsonArray();
    patterns.add(object("resourceType", "Document"));
    JsonObject documents = new JsonObject();
    documents.add("patterns", patterns);
    session.send("Fetch.enable", documents);
  }

  void visit(String url) {
    stopped = Optional.empty();
    visiting = true;
    window.select(page);
    window.visit(url);
    visiting = false;
  }

  /** Where the last page wanted to go next. */
  Optional<String> redirect() {
    return stopped;
  }

  @Override
  public void close() {
    page.close();
  }

  private void decide(JsonObject paused) {
    JsonObject answer = object("requestId", paused.get("requestId").getAsString());
    if (!paused.get("frameId").getAsString().equals(topFrame)
        || admits(paused.getAsJsonObject("request"))) {
      session.send("Fetch.continueRequest", answer);
    } else {
      answer.addProperty("errorReason", "Aborted");
      session.send("Fetch.failRequest", answer);
    }
  }

  private boolean admits(JsonObject request) {
    String url = request.get("url").getAsString();
    boolean wanted = visiting || !request.get("method").getAsString().equals("GET");
    visiting = false;
    if (wanted && Urls.originOf(url).filter(origins::contains).isPresent()) {
      return true;
    }
    String fragment = request.has("urlFragment") ? request.get("urlFragment").getAsString() : "";
    stopped = Optional.of(url + fragment);
    return false;
  }

  private static JsonObject object(String key, String value) {
    JsonObject object = new JsonObject();
    object.addProperty(key, value);
    return object;
  }
}
