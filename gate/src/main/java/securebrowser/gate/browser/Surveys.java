package securebrowser.gate.browser;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import securebrowser.common.Origin;
import securebrowser.config.Site;
import securebrowser.pages.Control;
import securebrowser.pages.ControlFacts;
import securebrowser.pages.FrameReport;
import securebrowser.pages.Load;
import securebrowser.pages.PageFacts;
import securebrowser.pages.Survey;

/**
 * Describes the current tab to the sign-in's own judge. A survey holds the page's text unmasked.
 */
final class Surveys {
  private record Script(String script, List<String> timersOf) {}

  private record Selector(String selector) {}

  private Surveys() {}

  /** Only the frames on the origins {@code timersOf} tell of their timers. */
  static Survey take(
      BiFunction<String, Object, Answer> driver,
      PageReport seen,
      Site site,
      boolean diverted,
      Set<Origin> timersOf) {
    List<String> origins = timersOf.stream().map(Origin::toString).toList();
    List<FrameReport> frames =
        driver.apply("survey", new Script(FrameReport.SCRIPT, origins)).items().stream()
            .map(Surveys::reportIn)
            .toList();
    List<Control> controls =
        IntStream.range(0, frames.size())
            .boxed()
            .flatMap(frame -> frames.get(frame).controlsOf(frame).stream())
            .toList();
    String text = frames.stream().map(FrameReport::text).collect(joining("\n")).strip();
    PageFacts top = frames.isEmpty() ? PageFacts.NOT_LOADED : frames.get(0).signs();
    PageFacts signs =
        frames.stream()
            .skip(1)
            .map(FrameReport::signs)
            .filter(frame -> !frame.timers().isEmpty())
            .reduce(top, PageFacts::with);
    Load load =
        new Load(seen.status().orElse(0), "", "", seen.hadUnauthorizedCall() ? 401 : 0, diverted);
    Map<String, Control> matches = new HashMap<>();
    Stream.concat(site.success().stream(), site.selectors().values().stream())
        .filter(selector -> driver.apply("shows", new Selector(selector)).as(Boolean.class))
        .forEach(
            selector -> matches.put(selector, new Control(0, -1, ControlFacts.ofMatch(selector))));
    return new Survey(seen.url().unmasked(), controls, text, signs, load, matches, Set.of());
  }

  private static FrameReport reportIn(Answer frame) {
    return frame
        .ifGiven()
        .map(given -> FrameReport.parse(given.as(String.class)))
        .orElse(FrameReport.NOT_LOADED);
  }
}
