package securebrowser.signin.page;

import com.microsoft.playwright.Request;
import com.microsoft.playwright.Response;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import securebrowser.common.Origin;
import securebrowser.config.Site;
import securebrowser.config.Urls;
import securebrowser.config.browser.LoadErrors;
import securebrowser.signin.plan.Remedies;

/** Why a page did not load, for a person who sees only a blank page or Chromium's error code. */
final class LoadFailures {
  private static final int MAX_PAGES = 100;
  private static final Pattern ANSWERABLE = Pattern.compile("(?im)(^|,\\s*)(basic|digest)\\b");

  /**
   * One load that failed.
   *
   * @param number tells it from the next failure of the same address
   * @param challenge whether the server asks for a name and a password
   */
  record Failed(int number, Origin origin, String words, boolean challenge) {}

  private final Chromium chromium;
  private final Site site;
  private final Map<String, Failed> byAddress = new HashMap<>();
  private int count;

  LoadFailures(Window window, Chromium chromium) {
    this.chromium = chromium;
    this.site = chromium.site();
    window.context().onResponse(this::answered);
    window.context().onRequestFailed(this::failed);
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
    // The first two are no fault of the connection: the load was stopped, or has had its answer.
    if (request.isNavigationRequest() && !error.matches(".*(ABORTED|RESPONSE_CODE_FAILURE).*")) {
      note(request.url(), error, error.contains("INVALID_AUTH_CREDENTIALS"));
    }
  }

  private void note(String url, String error, boolean challenge) {
    if (byAddress.size() >= MAX_PAGES) {
      byAddress.clear();
    }
    Urls.originOf(url)
        .map(
            origin ->
                new Failed(
                    ++count,
                    origin,
                    challenge ? challengeOf(origin) : causeAt(origin, error),
                    challenge))
        .ifPresent(failed -> byAddress.put(url, failed));
  }

  private String challengeOf(Origin origin) {
    String asks = origin + " asks for a user name and a password; reload to be asked again";
    return origin.equals(site.origin()) && !site.httpAuth()
        ? asks
            + ". If every page does, no session can be saved until you store them and run: "
            + site.setCommand("http_auth", true)
        : asks;
  }

  private String causeAt(Origin origin, String error) {
    if (chromium.refuses(origin)) {
      return "%s is refused, because it is not registered and would get the site's cookies. If you trust it, start again after you %s"
          .formatted(origin, new Remedies(site).trust(origin));
    }
    String cause =
        LoadErrors.explain(error)
            .or(
                () ->
                    chromium
                        .whyUnreached(origin)
                        .map(why -> why + "; check that it is up, and reload"))
            .or(chromium::localRefusal)
            .orElse("check that it is up, and reload");
    return "cannot load " + origin + ": " + cause;
  }
}
