package securebrowser.signin.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Dialog;
import com.microsoft.playwright.ElementHandle;
import com.microsoft.playwright.Frame;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.options.ElementState;
import com.microsoft.playwright.options.WaitUntilState;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import securebrowser.common.BrowserState;
import securebrowser.common.BrowserState.OriginStorage;
import securebrowser.common.BrowserState.StorageState;
import securebrowser.common.Failure;
import securebrowser.common.Origin;
import securebrowser.common.Records;
import securebrowser.common.StateItem;
import securebrowser.config.Resources;
import securebrowser.config.Site;
import securebrowser.config.Urls;
import securebrowser.pages.Pace;
import securebrowser.pages.Pacer;
import securebrowser.pages.Survey;

/** One browser context, with its pop-ups. */
public final class Window implements AutoCloseable {
  private static final int POLL_MILLIS = 40;
  private static final int FOLLOW_UP_PAUSES = 10;
  private static final int MAX_FOLLOW_UP_PAUSES = 50;
  private static final Duration RESTLESS = Duration.ofSeconds(50);
  private static final Duration OVERDUE = Duration.ofSeconds(75);
  private static final String COVERED = Resources.text(Window.class, "covered.js");
  private static final String FORGET_TIMERS = "window[Symbol.for('secure-browser')]?.forget()";
  private static final String SESSION_STORAGE =
      "JSON.stringify(Object.entries(sessionStorage).map(([name, value]) => ({name, value})))";

  private final BrowserContext context;
  private final Page first;
  private final Site site;
  private final BrowserState httpLogin;
  private final ResponseLog traffic;
  private final Documents documents;
  private final LoadFailures failures;
  private final PendingRequests requests;
  private final Pacer pacer;
  private final Runnable meanwhile;
  private Optional<Page> selected = Optional.empty();
  private Optional<String> probed = Optional.empty();
  private boolean crashed;
  private long actedAt = System.nanoTime();

  Window(
      BrowserContext context,
      Site site,
      BrowserState initial,
      Set<String> harmless,
      Runnable meanwhile) {
    this.context = context;
    this.meanwhile = meanwhile;
    this.site = site;
    httpLogin = initial.filter(item -> item.kind() == StateItem.Kind.HTTP_AUTH);
    traffic = new ResponseLog(context, site, initial);
    documents = new Documents(context, site);
    failures = new LoadFailures(context);
    requests = new PendingRequests(context);
    pacer = new Pacer(harmless);
    context.onPage(
        page -> {
          page.onWebSocket(socket -> pacer.noteSocket());
          page.onCrash(any -> crashed = true);
          selected = Optional.empty();
        });
    first = context.newPage();
  }

  /** Starts to load a page; the caller waits for what it needs. */
  public Window visit(String url) {
    try {
      page().navigate(url, new Page.NavigateOptions().setWaitUntil(WaitUntilState.COMMIT));
    } catch (PlaywrightException slowOrFailed) {
      // The next look tells which.
    }
    acted();
    return this;
  }

  /** The same for a proof, to which it matters whether the site sends it elsewhere. */
  Window probe(String url) {
    probed = Optional.of(url);
    return visit(url);
  }

  /** Lets each page see that there is an authenticator. */
  public void offer(Authenticator authenticator) {
    authenticator.announce(first);
  }

  /** The newest open page, such as a pop-up, unless a person has since picked another. */
  public Page page() {
    List<Page> pages = context.pages();
    return selected
        .filter(pages::contains)
        .orElse(pages.isEmpty() ? first : pages.get(pages.size() - 1));
  }

  void select(Page page) {
    selected = Optional.of(page);
    page.bringToFront();
  }

  BrowserContext context() {
    return context;
  }

  /** Leaves each dialog to the person who has the browser's own window. */
  public void leaveDialogs() {
    context.onDialog(dialog -> {});
  }

  /** Says OK to a {@code confirm} that the action opens. Any other dialog is dismissed. */
  void confirming(Runnable action) {
    Consumer<Dialog> answer =
        dialog -> {
          if (dialog.type().equals("confirm")) {
            dialog.accept();
          } else {
            dialog.dismiss();
          }
        };
    context.onDialog(answer);
    try {
      action.run();
    } finally {
      context.offDialog(answer);
    }
  }

  /** Whether a new document is on its way. Until it is there, its tab answers no script. */
  boolean isLoading() {
    return documents.isLoading();
  }

  /** Lets the browser's events arrive. */
  public void pause() {
    meanwhile.run();
    try {
      page().waitForTimeout(POLL_MILLIS);
    } catch (PlaywrightException e) {
      if (context.pages().isEmpty()) {
        throw new Failure("the sign-in window was closed; try again");
      }
    }
    if (crashed) {
      throw new Failure(
          "the sign-in's tab crashed on %s, which most often means that it ran out of memory; try again"
              .formatted(origin().orElse(site.origin())));
    }
  }

  public Optional<Origin> origin() {
    return Urls.originOf(documents.addressOf(page()));
  }

  /** Pauses, and looks at the page; empty unless it has reached the pace {@code least}. */
  Optional<PageState> look(Pace least) {
    pause();
    if (documents.isLoading() || (requests.anyIsNew() && !pacer.ignoresAll(requests.pending()))) {
      pacer.reset();
      return Optional.empty();
    }
    SurveyedPage page = survey();
    Pace pace = pacer.after(page.survey(), requests.pending(), requests.awaited());
    if (documents.isLoading()) {
      return Optional.empty();
    }
    // Every timer that was awaited at first has run by now, and the page keeps setting new ones.
    Pace reached = pace != Pace.BUSY && hasWaited(RESTLESS) ? Pace.STALE : pace;
    return reached.isAtLeast(least) ? Optional.of(new PageState(page, reached)) : Optional.empty();
  }

  SurveyedPage survey() {
    Page page = page();
    Supplier<String> address = () -> documents.addressOf(page);
    Predicate<String> diverted = url -> !bare(url).equals(bare(address.get()));
    return new SurveyedPage(
        page, site, address, () -> documents.load(probed.filter(diverted).isPresent()));
  }

  /** Whether the page has been busy for so long that we give up on it. */
  boolean isOverdue() {
    return hasWaited(OVERDUE);
  }

  /** Waits for a pause in the page's requests, but not for ever. */
  void awaitQuiet() {
    for (int quiet = 0, all = 0; quiet < FOLLOW_UP_PAUSES && all < MAX_FOLLOW_UP_PAUSES; all++) {
      int before = requests.awaited();
      pause();
      quiet = requests.awaited() == before && !requests.anyIsNew() ? quiet + 1 : 0;
    }
  }

  /** Before an action, whose requests and timers are awaited even if they resemble earlier ones. */
  void acting() {
    requests.acted();
    documents.acted();
    keepWaiting();
    page().evaluate(FORGET_TIMERS);
  }

  /** After an action, or a proof: the page has to finish anew. */
  void acted() {
    pacer.reset();
    keepWaiting();
  }

  void keepWaiting() {
    actedAt = System.nanoTime();
  }

  /** How many navigations and writes there have been. */
  int writes() {
    return requests.writes();
  }

  boolean wasPosted(String url) {
    return documents.wasPosted(url);
  }

  Set<String> unauthorized() {
    return documents.unauthorized();
  }

  Map<String, Survey> backgroundWork() {
    return pacer.backgroundWork(requests.longLived());
  }

  LoadFailures failures() {
    return failures;
  }

  ResponseLog traffic() {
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
        .with(BrowserState.from(new StorageState(List.of(), tabs)))
        .with(httpLogin);
  }

  /** A real click, or a scripted one where something lies on top. */
  static void click(ElementHandle element) {
    try {
      element.waitForElementState(ElementState.STABLE);
    } catch (PlaywrightException keepsMoving) {
      // It is clicked where it is.
    }
    if (!Boolean.FALSE.equals(element.evaluate(COVERED))) {
      element.dispatchEvent("click");
      return;
    }
    try {
      element.click(
          new ElementHandle.ClickOptions().setForce(true).setTimeout((double) OVERDUE.toMillis()));
    } catch (PlaywrightException slowOrClosed) {
      // The click was made; a second one could send a password twice.
    }
  }

  @Override
  public void close() {
    context.close();
  }

  private boolean hasWaited(Duration time) {
    return System.nanoTime() - actedAt > time.toNanos();
  }

  private static String bare(String url) {
    return url.replaceFirst("/?([?#].*)?$", "");
  }

  private static Optional<OriginStorage> sessionStorageOf(Frame frame) {
    try {
      Optional<String> origin = Urls.originOf(frame.url()).map(Origin::toString);
      if (origin.isEmpty()) {
        return Optional.empty();
      }
      byte[] json = String.valueOf(frame.evaluate(SESSION_STORAGE)).getBytes(UTF_8);
      List<StateItem.Content> entries = List.of(Records.read(json, StateItem.Content[].class));
      return Optional.of(new OriginStorage(origin.get(), List.of(), List.of(), entries, List.of()));
    } catch (PlaywrightException | Failure denied) {
      // A sandboxed frame has no storage. If anything is missed, the proof fails.
      return Optional.empty();
    }
  }
}
