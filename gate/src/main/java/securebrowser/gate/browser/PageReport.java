package securebrowser.gate.browser;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import securebrowser.common.BrowserState;
import securebrowser.gate.mask.Frame;
import securebrowser.gate.mask.PageText;

/**
 * The page after a call, as observe.js reports it.
 *
 * @param frames the main frame first; empty for one that could not be asked
 * @param stopped whether the tab's load has been stopped since the last report
 * @param state empty while it has not changed
 * @param authorized the origins that have sent an Authorization header
 */
@JsonIgnoreProperties(ignoreUnknown = true)
public record PageReport(
    boolean settled,
    Optional<List<Node>> nodes,
    Optional<List<Node>> part,
    Optional<LastTree.Same> same,
    @JsonSetter(nulls = Nulls.FAIL, contentNulls = Nulls.SET) List<Optional<Frame>> frames,
    PageText url,
    Optional<Integer> status,
    Optional<Modal> modal,
    List<Tab> tabs,
    int closedTabs,
    int crashedTabs,
    boolean stopped,
    Dropped dropped,
    Downloads downloads,
    List<Event> events,
    Optional<BrowserState> state,
    @JsonSetter(nulls = Nulls.FAIL) List<PageText> authorized) {
  /** An open dialog or file chooser. */
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Modal(String type, PageText description) {}

  /** An open tab. One that has crashed is blank, and marked until it loads a page. */
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Tab(int id, PageText url, boolean current, boolean isolated, boolean crashed) {}

  /**
   * How many entries of the current tab's console and request log have made room for newer ones.
   */
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Dropped(long messages, long requests) {}

  /** The downloads that have ended since the last report, and how many go on. */
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Downloads(List<DriverFile> finished, int running) {}

  /** Something that passed on the network. */
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Event(String kind, PageText url, Optional<PageText> value) {}

  public Optional<Frame> mainFrame() {
    return frames.stream().findFirst().flatMap(frame -> frame);
  }

  public boolean hasEveryFrame() {
    return mainFrame().isPresent() && frames.stream().allMatch(Optional::isPresent);
  }

  /** Whether the current tab has crashed. */
  public boolean crashed() {
    return tabs.stream().anyMatch(tab -> tab.current() && tab.crashed());
  }

  /** Whether the current tab has been refused data or a part with 401 since the last report. */
  boolean hadUnauthorizedCall() {
    return events.stream()
        .filter(event -> event.kind().equals("status"))
        .anyMatch(event -> event.value().filter(value -> value.contains(" 401")).isPresent());
  }

  public PageText title() {
    return mainFrame().map(Frame::title).orElse(PageText.EMPTY);
  }

  public String tab() {
    return tabs.stream().filter(Tab::current).map(Tab::id).toList().toString();
  }

  /** Differs between tabs, and after each load. */
  public String document() {
    return tab() + " " + mainFrame().map(Frame::document).orElse(0.0);
  }

  PageReport with(List<Node> whole) {
    return new PageReport(
        settled,
        Optional.of(whole),
        part,
        Optional.empty(),
        frames,
        url,
        status,
        modal,
        tabs,
        closedTabs,
        crashedTabs,
        stopped,
        dropped,
        downloads,
        events,
        state,
        authorized);
  }

  /** This report, with what an earlier one told only once. */
  PageReport after(PageReport earlier) {
    return new PageReport(
        settled,
        nodes,
        part,
        same,
        frames,
        url,
        status,
        modal,
        tabs,
        earlier.closedTabs + closedTabs,
        earlier.crashedTabs + crashedTabs,
        earlier.stopped || stopped,
        dropped,
        new Downloads(
            both(earlier.downloads.finished(), downloads.finished()), downloads.running()),
        both(earlier.events, events),
        state,
        authorized);
  }

  private static <T> List<T> both(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
