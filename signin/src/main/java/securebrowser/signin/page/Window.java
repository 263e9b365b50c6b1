package securebrowser.signin.page;

import static java.util.stream.Collectors.toSet;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.ElementHandle;
import com.microsoft.playwright.Frame;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.options.WaitUntilState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import securebrowser.common.Failure;
import securebrowser.common.Origin;
import securebrowser.common.config.Site;
import securebrowser.common.json.Json;
import securebrowser.common.state.BrowserState;

/** One browser context, with its pop-ups and what its requests showed. */
public final class Window implements AutoCloseable {
  private static final int POLL_MILLIS = 40;
  private static final long LONG_POLL_MILLIS = 10_000;
  private static final List<String> AWAITED = List.of("document", "script", "xhr", "fetch");
  private static final String SESSION_STORAGE =
      "JSON.stringify(Object.entries(sessionStorage).map(([name, value]) => ({name, value})))";

  private final BrowserContext context;
  private final Page first;
  private final Map<com.microsoft.playwright.Request, Long> inFlight = new HashMap<>();
  private final Map<String, Integer> repeats = new HashMap<>();
  private final List<com.microsoft.playwright.Response> responses = new ArrayList<>();
  private final Map<String, String> headersSent = new HashMap<>();
  private long activeAt = System.currentTimeMillis();
  private String visited = "";
  private int status;
  private int requests;
  private Optional<Origin> unreached = Optional.empty();

  Window(BrowserContext context) {
    this.context = context;
    context.onRequest(this::started);
    context.onRequestFinished(this::ended);
    context.onRequestFailed(
        request -> {
          ended(request);
          unreached = request.isNavigationRequest() ? Origin.ofUrl(request.url()) : unreached;
        });
    context.onResponse(
        response -> {
          responses.add(response);
          if (response.request().isNavigationRequest()
              && response.request().resourceType().equals("document")
              && isTop(response)) {
            status = response.status();
          }
        });
    first = context.newPage();
  }

  /** Starts to load a page; the caller waits for what it needs. */
  public Window visit(String url) {
    visited = url;
    try {
      page().navigate(url, new Page.NavigateOptions().setWaitUntil(WaitUntilState.COMMIT));
    } catch (PlaywrightException e) {
      Matcher cause = Pattern.compile("net::ERR_[A-Z_]+").matcher(String.valueOf(e.getMessage()));
      String why =
          cause.find()
              ? cause.group().replace("net::ERR_SOCKS_", "net::ERR_")
              : "no answer in time";
      // An empty 401 or 404 is an answer, though Chromium shows its own page for it.
      if (!why.matches(".*(RESPONSE_CODE_FAILURE|INVALID_AUTH|ABORTED).*")) {
        throw new Failure(
            "cannot load %s (%s); check that it is up and is a registered origin"
                .formatted(unreached.or(() -> Origin.ofUrl(url)).orElseThrow(), why));
      }
    }
    return this;
  }

  /** The newest open page: a pop-up while there is one. */
  public Page page() {
    List<Page> pages = context.pages();
    return pages.isEmpty() ? first : pages.get(pages.size() - 1);
  }

  /** Lets the browser's events arrive. */
  public void pause() {
    try {
      page().waitForTimeout(POLL_MILLIS);
    } catch (PlaywrightException e) {
      if (context.pages().isEmpty()) {
        throw new Failure("the sign-in window was closed; try again");
      }
    }
  }

  /** Whether a proof is worth its time: the page is the site's own, and asks for nothing. */
  public boolean mayBeSignedIn(Site site) {
    View view = View.of(this, site);
    return view.success() || !(view.wall() || view.unfinished());
  }

  /** For how long no request has been under way, polls apart. */
  long quietMillis() {
    long now = System.currentTimeMillis();
    return inFlight.values().stream().anyMatch(began -> now - began < LONG_POLL_MILLIS)
        ? 0
        : now - activeAt;
  }

  /** Marks an action, whose requests are awaited even if they resemble earlier ones. */
  void acted() {
    repeats.clear();
    activeAt = System.currentTimeMillis();
  }

  int status() {
    return status;
  }

  /** Whether the page is elsewhere than where it was sent. */
  boolean wasRedirected() {
    return !page().url().replaceFirst("[?#].*", "").equals(visited.replaceFirst("[?#].*", ""));
  }

  /** How many navigations and writes there have been. */
  int requests() {
    return requests;
  }

  /** The origin of a page that failed to load, which Chromium's error page does not tell. */
  Optional<Origin> unreached() {
    return unreached;
  }

  /** By name, the last value of each header that a page's script may have set. */
  Map<String, String> headersSent() {
    return headersSent;
  }

  /** The names of the cookies that responses from an origin set. */
  Set<String> cookiesSetBy(Predicate<Origin> setter) {
    return List.copyOf(responses).stream()
        .filter(
            response ->
                AWAITED.contains(response.request().resourceType())
                    && Origin.ofUrl(response.url()).filter(setter).isPresent())
        .flatMap(Window::cookiesOf)
        .map(cookie -> cookie.split("=", -1)[0].strip())
        .collect(toSet());
  }

  public BrowserState state() {
    Json state =
        Json.parse(
            context.storageState(new BrowserContext.StorageStateOptions().setIndexedDB(true)));
    for (Frame frame : context.pages().stream().flatMap(page -> page.frames().stream()).toList()) {
      try {
        Origin.ofUrl(frame.url())
            .ifPresent(
                origin ->
                    state
                        .get("origins")
                        .add(
                            Json.object()
                                .put("origin", origin.toString())
                                .put(
                                    "sessionStorage",
                                    Json.parse(String.valueOf(frame.evaluate(SESSION_STORAGE))))));
      } catch (PlaywrightException | Failure denied) {
        // A sandboxed frame has no storage. If anything is missed, the proof fails.
      }
    }
    return BrowserState.parse(state);
  }

  /** A real click, or a scripted one where something lies on top. */
  static void click(ElementHandle element) {
    try {
      element.click(new ElementHandle.ClickOptions().setTrial(true).setTimeout(1000));
    } catch (PlaywrightException covered) {
      element.dispatchEvent("click");
      return;
    }
    try {
      element.click();
    } catch (PlaywrightException slowOrClosed) {
      // The click was made; a second one could send a password twice.
    }
  }

  @Override
  public void close() {
    context.close();
  }

  private void started(com.microsoft.playwright.Request request) {
    requests +=
        request.isNavigationRequest()
                || (AWAITED.contains(request.resourceType()) && !request.method().equals("GET"))
            ? 1
            : 0;
    headersSent.putAll(request.headers());
    // A worker's script has no such header here, and a shared worker's is never reported as
    // finished.
    boolean worker =
        request.resourceType().equals("script") && !request.headers().containsKey("user-agent");
    if (!worker
        && AWAITED.contains(request.resourceType())
        && repeats.merge(request.url().replaceFirst("\\?.*", ""), 1, Integer::sum) <= 3) {
      inFlight.put(request, System.currentTimeMillis());
    }
  }

  private void ended(com.microsoft.playwright.Request request) {
    if (inFlight.remove(request) != null) {
      activeAt = System.currentTimeMillis();
    }
  }

  private static boolean isTop(com.microsoft.playwright.Response response) {
    try {
      return response.frame().parentFrame() == null;
    } catch (PlaywrightException popUpNotReady) {
      return true;
    }
  }

  private static Stream<String> cookiesOf(com.microsoft.playwright.Response response) {
    try {
      return response.headersArray().stream()
          .filter(header -> header.name.equalsIgnoreCase("set-cookie"))
          .map(header -> header.value);
    } catch (PlaywrightException popUpClosed) {
      return Stream.of();
    }
  }
}
