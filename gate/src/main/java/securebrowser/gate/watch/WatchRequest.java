package securebrowser.gate.watch;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import java.util.List;
import java.util.Optional;
import securebrowser.gate.mask.PageText;
import securebrowser.gate.traffic.Card;
import securebrowser.viewer.Input;
import securebrowser.viewer.Picture;

/**
 * What a watcher or an approver asks of a gate, on one line of its socket.
 *
 * @param index the tab to {@code SELECT}, or the number of a request that is held
 */
record WatchRequest(Ask ask, Optional<Input> input, int index) {
  enum Ask {
    TABS,
    FRAME,
    TAKE,
    INPUT,
    SELECT,
    HELD,
    SHOW,
    YES,
    NO,
    ALWAYS
  }

  /** The answer to {@code HELD}. */
  record Held(List<Integer> numbers) {}

  /** The answer to {@code SHOW}. The three after it are answered with whether they took effect. */
  record Shown(Optional<Card> card) {}

  /** The answer to {@code TABS}. A person sees the page unmasked. */
  record Tabs(List<Tab> tabs) {}

  @JsonIgnoreProperties(ignoreUnknown = true)
  record Tab(PageText url, PageText title, boolean current) {}

  /**
   * The answer to {@code FRAME}. The rest of a watcher's are answered with whether the person has
   * control.
   */
  record View(String origin, boolean registered, Optional<Picture> picture) {}

  static WatchRequest of(Ask ask) {
    return new WatchRequest(ask, Optional.empty(), 0);
  }
}
