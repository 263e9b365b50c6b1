package securebrowser.signin.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.ElementHandle;
import com.microsoft.playwright.Frame;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.Request;
import com.microsoft.playwright.Response;
import com.microsoft.playwright.options.WaitUntilState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import securebrowser.common.BrowserState;
import securebrowser.common.BrowserState.OriginStorage;
import securebrowser.common.BrowserState.StorageState;
import securebrowser.common.Failure;
import securebrowser.common.Origin;
import securebrowser.common.Records;
import securebrowser.common.StateItem;
import securebrowser.settings.Site;
import securebrowser.signin.survey.View;

/** One browser context, with its pop-ups. */
public final class Window implements AutoCloseable {
  private static final int POLL_MILLIS = 40;
  private static final long LONG_POLL_MILLIS = 10_000;
  private static final List<String> AWAITED = List.of("document", "script", "xhr", "fetch");
  private static final String SESSION_STORAGE =
      "JSON.stringify(Object.entries(sessionStorage).map(([name, value]) => ({name, value})))";

  private final BrowserContext context;
  private final Page first;
  private final Map<Request, Long> inFlight = new HashMap<>();
  private final Map<String, Integer> repeats = new HashMap<>();
  private final Traffic traffic;
  private long activeAt = System.currentTimeMillis();
  private String visited = "";
  private int status;
  private int requests;
  private Optional<Origin> unreached = Optional.empty();

  Window(BrowserContext context, Traffic traffic) {
    this.context = context;
    this.traffic = traffic;
    context.onRequest(this::started);
    context.onRequestFinished(this::ended);
    context.onRequestFailed(
        request -> {
          ended(request);
          unreached = request.isNavigationRequest() ? Origin.ofUrl(request.url()) : unreached;
        });
    context.onResponse(
        response -> {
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
    View view = view(site);
    return view.success() || !(view.wall() || view.unfinished());
  }

  View view(Site site) {
    return View.of(new SurveyedPage(page(), site).survey(), status, wasRedirected(), site);
  }

  /**
   * Waits until no request has been under way for {@code quiet} ms, but for at most {@code limit}.
   */
  void settle(long quiet, long limit) {
    for (long end = System.currentTimeMillis() + limit;
        quietMillis() < quiet && System.currentTimeMillis() < end; ) {
      pause();
    }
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

  Traffic traffic() {
    return traffic;
  }

  BrowserState state() {
    String stored =
        context.storageState(new BrowserContext.StorageStateOptions().setIndexedDB(true));
    List<OriginStorage> tabs =
        context.pages().stream().flatMap(page -> page.frames().stream()).toList().stream()
            .flatMap(frame -> sessionStorageOf(frame).stream())
            .toList();
    return Records.read(stored.getBytes(UTF_8), BrowserState.class)
        .with(BrowserState.from(new StorageState(List.of(), tabs)));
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

  private void started(Request request) {
    requests +=
        request.isNavigationRequest()
                || (AWAITED.contains(request.resourceType()) && !request.method().equals("GET"))
            ? 1
            : 0;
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

  private void ended(Request request) {
    if (inFlight.remove(request) != null) {
      activeAt = System.currentTimeMillis();
    }
  }

  private static boolean isTop(Response response) {
    try {
      return response.frame().parentFrame() == null;
    } catch (PlaywrightException popUpNotReady) {
      return true;
    }
  }

  private static Optional<OriginStorage> sessionStorageOf(Frame frame) {
    try {
      return Origin.ofUrl(frame.url())
          .map(
              origin -> {
                byte[] entries = String.valueOf(frame.evaluate(SESSION_STORAGE)).getBytes(UTF_8);
                return new OriginStorage(
                    origin.toString(),
                    List.of(),
                    List.of(),
                    List.of(Records.read(entries, StateItem.Content[].class)));
              });
    } catch (PlaywrightException | Failure denied) {
      // A sandboxed frame has no storage. If anything is missed, the proof fails.
      return Optional.empty();
    }
  }
}
