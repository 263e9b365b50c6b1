package securebrowser.signin.page;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.Request;
import com.microsoft.playwright.Route;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import securebrowser.common.Origin;
import securebrowser.config.Urls;

/**
 * A new tab that goes to no page by itself. Each redirect, by a response or by script, is stopped
 * and kept for the caller to judge. Playwright's own routes would not see a response's. While the
 * tab is open, no pop-up loads, since it would go wherever it liked.
 */
final class LinkTab implements AutoCloseable {
  private static final String EVERY_URL = "**/*";

  private final Window window;
  private final List<Page> earlierTabs;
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
    earlierTabs = List.copyOf(window.context().pages());
    page = window.context().newPage();
    window.context().route(EVERY_URL, this::stopPopUp);
    session = window.context().newCDPSession(page);
    // A page that a service worker serves would not be paused.
    JsonObject bypass = new JsonObject();
    bypass.addProperty("bypass", true);
    session.send("Network.enable");
    session.send("Network.setBypassServiceWorker", bypass);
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
    window.context().pages().stream()
        .filter(tab -> !earlierTabs.contains(tab))
        .toList()
        .forEach(Page::close);
    window.context().unroute(EVERY_URL);
  }

  private void stopPopUp(Route route) {
    if (route.request().isNavigationRequest() && isOfAPopUp(route.request())) {
      route.abort();
    } else {
      route.resume();
    }
  }

  private boolean isOfAPopUp(Request request) {
    try {
      Page tab = request.frame().page();
      return !page.equals(tab) && !earlierTabs.contains(tab);
    } catch (PlaywrightException hasNoTabYet) {
      return true;
    }
  }

  private void decide(JsonObject paused) {
    JsonObject answer = object("requestId", paused.get("requestId").getAsString());
    if (!paused.get("frameId").getAsString().equals(topFrame)
        || admits(paused.getAsJsonObject("request"), paused.has("redirectedRequestId"))) {
      session.send("Fetch.continueRequest", answer);
    } else {
      answer.addProperty("errorReason", "Aborted");
      session.send("Fetch.failRequest", answer);
    }
  }

  private boolean admits(JsonObject request, boolean redirected) {
    String url = request.get("url").getAsString();
    // A redirect with the status 307 or 308 repeats a POST.
    boolean ownForm = !redirected && !request.get("method").getAsString().equals("GET");
    boolean wanted = visiting || ownForm;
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
