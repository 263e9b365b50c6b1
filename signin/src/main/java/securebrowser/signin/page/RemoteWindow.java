package securebrowser.signin.page;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.microsoft.playwright.Frame;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import securebrowser.viewer.Caption;
import securebrowser.viewer.Focus;
import securebrowser.viewer.Input;
import securebrowser.viewer.ViewerEvent;
import securebrowser.viewer.ViewerState;

/** The sign-in's window as a person sees and drives it in the viewer. */
public final class RemoteWindow {
  private static final long REFRESH_MILLIS = 300;
  private static final int MAX_FRAMES = 20;
  private static final double FRAME_MILLIS = 1000;

  private final Window window;
  private final ViewerState viewerState;
  private final InputQueue events;
  private final HandOffTask<?> task;
  private final Questions questions;
  private final LoadAdvice advice;
  private final List<Page> numbered = new ArrayList<>();
  private final Map<Page, String> titles = new HashMap<>();
  private Optional<Screencast> cast = Optional.empty();
  private String shownPath = "";
  private boolean loading;
  private long refreshedAt = System.nanoTime();

  public RemoteWindow(
      Chromium chromium,
      Window window,
      ViewerState viewerState,
      InputQueue events,
      HandOffTask<?> task) {
    this.window = window;
    this.viewerState = viewerState;
    this.events = events;
    this.task = task;
    this.questions = new Questions(window, viewerState, events, () -> cast, task);
    this.advice = new LoadAdvice(chromium);
    questions.listen();
  }

  /** Shows the current tab, and passes on the events so far. Returns whether the person is busy. */
  public boolean relay() {
    follow();
    boolean acted = false;
    for (Optional<ViewerEvent> next = events.next(); next.isPresent(); next = events.next()) {
      ViewerEvent event = next.get();
      acted |= !event.hovers();
      if (!event.misses(window.page().url())) {
        task.relay(event, () -> deliver(event));
      }
      follow();
    }
    if (System.nanoTime() - refreshedAt > MILLISECONDS.toNanos(REFRESH_MILLIS)) {
      refresh(cast.orElseThrow().page);
      refreshedAt = System.nanoTime();
    }
    return acted || questions.isOpen();
  }

  /** Moves the pictures and the input to the tab that is now in front. */
  private void follow() {
    Page page = window.page();
    if (window.isLoading() && !loading) {
      events.pageChanged();
    }
    loading = window.isLoading();
    if (cast.filter(own -> own.page.equals(page)).isEmpty()) {
      // A pop-up may be gone before it is reached, and the old tab must then go on.
      Screencast next = new Screencast(page);
      cast.ifPresent(Screencast::stop);
      cast = Optional.of(next);
      // In this order, no picture is shown, or clicked, under another tab's origin.
      viewerState.show("picture", null);
      moved(page, page.url());
      next.start(viewerState, url -> moved(page, url));
    }
  }

  private void moved(Page page, String url) {
    events.pageChanged();
    caption(page, url, Caption.History.NONE, List.of());
  }

  private void deliver(ViewerEvent event) {
    Optional<Page> tab =
        window.context().pages().stream()
            .filter(page -> numbered.indexOf(page) == event.index())
            .findFirst();
    switch (event.type()) {
      case TAB -> tab.ifPresent(window::select);
      case CLOSE_TAB ->
          tab.filter(any -> window.context().pages().size() > 1)
              .ifPresent(
                  page -> {
                    task.closed(page);
                    page.close();
                  });
      case ANSWER -> questions.answer(event);
      case PASTE -> Paste.into(cast.orElseThrow(), event.text());
      default -> Input.of(event).ifPresent(input -> cast.orElseThrow().send(input));
    }
  }

  private void refresh(Page page) {
    Map<Frame, Focus> frames = new LinkedHashMap<>();
    for (Frame frame : page.frames().stream().limit(MAX_FRAMES).toList()) {
      ask(frame, Focus.SCRIPT).ifPresent(json -> frames.put(frame, Focus.parse(json, frame.url())));
    }
    Caption.History history = cast.orElseThrow().history();
    questions.update(frames, failureOf(page.url(), history));
    List<Page> tabs = tabs();
    titles.keySet().retainAll(tabs);
    for (Page tab : tabs) {
      ask(tab.mainFrame(), "() => document.title").ifPresent(title -> titles.put(tab, title));
    }
    caption(page, page.url(), history, frames.values());
  }

  /** Each caption has the tabs: if their row went for a moment, the picture would move. */
  private void caption(Page page, String url, Caption.History history, Collection<Focus> frames) {
    List<Caption.Tab> row = new ArrayList<>();
    for (Page tab : tabs()) {
      if (!numbered.contains(tab)) {
        numbered.add(tab);
      }
      String title = titles.getOrDefault(tab, "");
      row.add(Caption.Tab.of(numbered.indexOf(tab), title, tab.url(), tab.equals(page)));
    }
    // A page's script can turn to another page without loading one. The query may follow the
    // typing.
    String path = url.replaceFirst("\\?[^#]*", "");
    if (!path.equals(shownPath)) {
      shownPath = path;
      events.pageChanged();
    }
    Caption.Load load =
        new Caption.Load(window.isLoading(), failureOf(url, history).map(advice::on));
    viewerState.show("page", Caption.of(url, task.origins(), history, frames, load, row));
  }

  private Optional<LoadFailures.Failed> failureOf(String url, Caption.History history) {
    return window.failures().at(history.addressOf(url)).filter(any -> !window.isLoading());
  }

  /** Empty unless there are several. */
  private List<Page> tabs() {
    List<Page> pages = window.context().pages();
    return pages.size() > 1 ? pages : List.of();
  }

  /** A locator times out on a silent frame. The result is made text, so no promise is awaited. */
  private Optional<String> ask(Frame frame, String script) {
    if (frame.url().isEmpty() || window.isLoading()) {
      return Optional.empty();
    }
    Locator.EvaluateOptions limit = new Locator.EvaluateOptions().setTimeout(FRAME_MILLIS);
    try {
      Object text = frame.locator(":root").evaluate("() => '' + (\n" + script + ")()", null, limit);
      return Optional.of(String.valueOf(text));
    } catch (PlaywrightException busyOrGone) {
      return Optional.empty();
    }
  }
}
