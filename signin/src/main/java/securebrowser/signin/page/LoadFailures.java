package securebrowser.signin.page;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Request;
import com.microsoft.playwright.Response;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import securebrowser.common.Origin;
import securebrowser.config.Urls;

/** The loads that have failed in any tab of a window, for a person who may turn to that tab. */
final class LoadFailures {
  private static final int MAX_PAGES = 100;
  private static final Pattern ANSWERABLE = Pattern.compile("(?im)(^|,\\s*)(basic|digest)\\b");

  /**
   * One load that failed.
   *
   * @param number tells it from the next failure of the same address
   * @param error Chromium's name for it
   * @param challenge whether the server asks for a name and a password
   */
  record Failed(int number, Origin origin, String error, boolean challenge) {}

  private final Map<String, Failed> byAddress = new HashMap<>();
  private int count;

  LoadFailures(BrowserContext context) {
    context.onResponse(this::answered);
    context.onRequestFailed(this::failed);
  }

  /** If the latest load of this address failed. */
  Optional<Failed> at(String url) {
    return Optional.ofNullable(byAddress.get(url.replaceFirst("#.*", "")));
  }

  private void answered(Response response) {
    if (!response.request().isNavigationRequest()) {
      return;
    }
    byAddress.remove(response.url());
    if (response.status() == 401
        && ANSWERABLE.matcher(response.headers().getOrDefault("www-authenticate", "")).find()) {
      note(response.url(), "", true);
    }
  }

  private void failed(Request request) {
    String error = String.valueOf(request.failure());
    // These two are no fault of the connection: the load was stopped, or has had its answer.
    if (request.isNavigationRequest() && !error.matches(".*(ABORTED|RESPONSE_CODE_FAILURE).*")) {
      note(request.url(), error, error.contains("INVALID_AUTH_CREDENTIALS"));
    }
  }

  private void note(String url, String error, boolean challenge) {
    if (byAddress.size() >= MAX_PAGES) {
      byAddress.clear();
    }
    Urls.originOf(url)
        .ifPresent(origin -> byAddress.put(url, new Failed(++count, origin, error, challenge)));
  }
}
