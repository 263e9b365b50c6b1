package securebrowser.signin.page;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.PlaywrightException;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import securebrowser.common.Origin;
import securebrowser.config.Urls;

/**
 * Sees the {@code Authorization} headers of the site's shared workers, whose requests Playwright
 * does not report. Only a filter on the whole browser shows them. That slows every call, so it is
 * set once the site has started such a worker, which is in time for the proof.
 */
final class SharedWorkers {
  private static final String WORKERS = "{'discover': true, 'filter': [{'type': 'shared_worker'}]}";
  private static final String CALLS =
      "{'patterns': [{'resourceType': 'XHR'}, {'resourceType': 'Fetch'}]}";

  private final CDPSession browser;
  private final Origin site;
  private final Runnable onAuthorization;
  private final Set<String> ids = new HashSet<>();

  SharedWorkers(CDPSession browser, Origin site, Runnable onAuthorization) {
    this.browser = browser;
    this.site = site;
    this.onAuthorization = onAuthorization;
    browser.on("Target.targetCreated", event -> started(event.getAsJsonObject("targetInfo")));
    browser.on("Fetch.requestPaused", this::paused);
    browser.send("Target.setDiscoverTargets", JsonParser.parseString(WORKERS).getAsJsonObject());
  }

  boolean anySeen() {
    return !ids.isEmpty();
  }

  private void started(JsonObject worker) {
    // One from a data: URL does not say whose it is, so it counts as the site's.
    Optional<Origin> origin =
        Urls.originOf(worker.get("url").getAsString().replaceFirst("^blob:", ""));
    if (origin.map(site::equals).orElse(true)
        && ids.add(worker.get("targetId").getAsString())
        && ids.size() == 1) {
      browser.send("Fetch.enable", JsonParser.parseString(CALLS).getAsJsonObject());
    }
  }

  private void paused(JsonObject call) {
    Set<String> headers = call.getAsJsonObject("request").getAsJsonObject("headers").keySet();
    if (ids.contains(call.get("frameId").getAsString())
        && headers.stream().anyMatch("authorization"::equalsIgnoreCase)) {
      onAuthorization.run();
    }
    JsonObject which = new JsonObject();
    which.add("requestId", call.get("requestId"));
    try {
      browser.send("Fetch.continueRequest", which);
    } catch (PlaywrightException windowClosed) {
      // Nobody waits for the answer.
    }
  }
}
