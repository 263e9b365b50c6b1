package securebrowser.signin.page;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.Request;
import com.microsoft.playwright.Response;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import securebrowser.config.Site;
import securebrowser.config.Urls;
import securebrowser.pages.Load;
import securebrowser.pages.PageRequest;

/** What the browser says of a window's top-level loads, and of the answers to its writes. */
final class Documents {
  private final Site site;
  private final Set<String> unauthorized = new HashSet<>();
  private Optional<Request> loading = Optional.empty();
  private String address = "";
  private String posted = "";
  private int status;
  private int answer;
  private String challenge = "";
  private String error = "";

  Documents(BrowserContext context, Site site) {
    this.site = site;
    context.onRequest(this::started);
    context.onResponse(this::answered);
    context.onRequestFailed(this::failed);
  }

  /** Whether a new document is on its way, so that the present one no longer counts. */
  boolean isLoading() {
    return loading.isPresent();
  }

  /** A page's address; Chromium's error page does not tell which one it stands for. */
  String addressOf(Page page) {
    return page.url().startsWith("chrome-error:") || !error.isEmpty() ? address : page.url();
  }

  /** Whether a page was the answer to a write, and so cannot be asked for again. */
  boolean wasPosted(String url) {
    return url.equals(posted);
  }

  Load load(boolean diverted) {
    return new Load(status, challenge, error, answer, diverted);
  }

  /** The paths of the site's calls that were answered with 401, and never served. */
  Set<String> unauthorized() {
    return Set.copyOf(unauthorized);
  }

  void acted() {
    answer = 0;
  }

  private void started(Request request) {
    if (isTop(request)) {
      loading = Optional.of(request);
      address = request.url();
      error = "";
    }
  }

  private void answered(Response response) {
    Request request = response.request();
    boolean ours = Urls.originOf(request.url()).filter(site.origins()::contains).isPresent();
    if (loading.equals(Optional.of(request))) {
      if (response.status() / 100 == 3 && response.headers().containsKey("location")) {
        return;
      }
      loading = Optional.empty();
      status = response.status();
      posted = request.method().equals("GET") ? "" : request.url();
      challenge = schemeIn(response.headers().getOrDefault("www-authenticate", ""));
    } else if (ours && PageRequest.tellsOfLogin(request.resourceType())) {
      if (answer == 0 && response.status() >= 400 && !request.method().equals("GET")) {
        answer = response.status();
      }
      String path = request.url().replaceFirst("[?#].*", "").replaceAll("\\d+", "");
      if (response.status() == 401) {
        unauthorized.add(path);
      } else if (response.ok()) {
        unauthorized.remove(path);
      }
    }
  }

  private void failed(Request request) {
    if (!loading.equals(Optional.of(request))) {
      return;
    }
    loading = Optional.empty();
    String why = String.valueOf(request.failure());
    if (why.matches(".*(INVALID_AUTH|UNSUPPORTED_AUTH|MISSING_AUTH).*")) {
      status = 401;
      challenge = challenge.isEmpty() ? "Basic" : challenge;
    } else if (!why.matches(".*(RESPONSE_CODE_FAILURE|ABORTED).*")) {
      status = 0;
      error = why.matches("net::ERR_[A-Z_0-9]+") ? why : "net::ERR_FAILED";
    }
  }

  /** Of several schemes, one that we can answer. */
  private static String schemeIn(String header) {
    Matcher known = Pattern.compile("(?im)(?:^|,\\s*)(basic|digest)\\b").matcher(header);
    return known.find() ? known.group(1) : header.replaceFirst("(?s)^([A-Za-z]{0,20}).*", "$1");
  }

  private static boolean isTop(Request request) {
    try {
      return request.isNavigationRequest() && request.frame().parentFrame() == null;
    } catch (PlaywrightException popUpNotReady) {
      return true;
    }
  }
}
