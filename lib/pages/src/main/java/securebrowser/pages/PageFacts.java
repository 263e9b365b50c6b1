package securebrowser.pages;

import java.util.List;
import java.util.stream.Stream;

/**
 * What survey.js reports of a page beside its controls and its text.
 *
 * @param loading its document has not all arrived
 * @param busy it says that it is at work, or will load another page
 * @param alerts the texts that are marked or painted as errors and notices
 * @param dialogs the beginnings of its open dialogs
 * @param posts it shows comments, quotations or a feed
 * @param slider it shows something to drag
 * @param passkey its held request for a passkey: get or create, maybe with " quietly"; or empty
 */
public record PageFacts(
    String title,
    boolean loading,
    boolean busy,
    List<String> headings,
    List<String> alerts,
    List<String> dialogs,
    boolean posts,
    boolean slider,
    List<Timer> timers,
    String passkey) {
  public static final PageFacts NONE =
      new PageFacts("", false, false, List.of(), List.of(), List.of(), false, false, List.of(), "");
  public static final PageFacts NOT_LOADED =
      new PageFacts("", true, false, List.of(), List.of(), List.of(), false, false, List.of(), "");

  /**
   * A timer that the page has set.
   *
   * @param key the same for timers of like code and length
   * @param again one with this key has run before, as in a poll
   */
  public record Timer(String key, int millis, boolean again) {}

  /** These, which are the top frame's, with those of a frame inside it. */
  public PageFacts with(PageFacts frame) {
    return new PageFacts(
        title,
        loading,
        busy,
        both(headings, frame.headings),
        both(alerts, frame.alerts),
        both(dialogs, frame.dialogs),
        posts || frame.posts,
        slider || frame.slider,
        both(timers, frame.timers),
        passkey.isEmpty() ? frame.passkey : passkey);
  }

  private static <T> List<T> both(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
