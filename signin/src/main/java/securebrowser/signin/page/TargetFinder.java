package securebrowser.signin.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.microsoft.playwright.ElementHandle;
import com.microsoft.playwright.Frame;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.options.BoundingBox;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import securebrowser.common.Failure;
import securebrowser.common.Records;
import securebrowser.common.Secret;
import securebrowser.config.Resources;
import securebrowser.config.SiteStep;
import securebrowser.pages.ElementFacts;
import securebrowser.pages.Selectors;
import securebrowser.signin.teach.Act;
import securebrowser.signin.teach.Scene;

/** Finds the element that a person is about to use, and the selectors that match it alone. */
final class TargetFinder {
  private static final String AIMED = Resources.text(TargetFinder.class, "aimed.js");
  private static final String CORNER =
      "node => [node.clientLeft + parseFloat(getComputedStyle(node).paddingLeft), node.clientTop + parseFloat(getComputedStyle(node).paddingTop)]";
  private static final String ARE_IT = "(nodes, own) => nodes.map(node => own.contains(node))";
  private static final int MAX_FRAMES = 20;
  private static final int MAX_CHARS = 4 << 20;

  /** An element in the live page. */
  record Aim(Frame frame, ElementHandle element) {
    boolean is(Aim other) {
      try {
        return frame.equals(other.frame)
            && Boolean.TRUE.equals(
                element.evaluate("(one, other) => one === other", other.element));
      } catch (PlaywrightException ofAnEarlierPage) {
        return false;
      }
    }
  }

  /** In the page's own pixels. */
  record Point(double x, double y) {}

  private record Report(List<ElementFacts> elements, List<String> texts) {}

  private TargetFinder() {}

  /** What is at a point, or with none what has the focus. */
  static Optional<Aim> aim(Page page, Optional<Point> point) {
    Frame frame = page.mainFrame();
    for (Optional<Point> inner = point; ; ) {
      ElementHandle element =
          frame
              .evaluateHandle(AIMED, inner.map(at -> Map.of("x", at.x(), "y", at.y())).orElse(null))
              .asElement();
      Frame child = element == null ? null : element.contentFrame();
      if (element == null || child == null) {
        return element == null ? Optional.empty() : Optional.of(new Aim(frame, element));
      }
      inner = point.map(at -> within(element, at));
      frame = child;
    }
  }

  static ElementFacts factsOf(Aim aim) {
    return withAncestors(aim).get(0);
  }

  /** An act on this element, as the page is now. */
  static Act act(Act.Kind kind, Aim aim, Optional<SiteStep> step) {
    List<ElementFacts> line = withAncestors(aim);
    Map<String, List<?>> matches = Selectors.tried(line, all -> matchesOfEach(all, aim));
    // The helper takes the first match, so one that others follow is better than none.
    List<String> selectors =
        matches.entrySet().stream()
            .filter(each -> each.getValue().indexOf(true) == 0)
            .sorted(Comparator.comparing(each -> each.getValue().size() > 1))
            .map(Map.Entry::getKey)
            .toList();
    return new Act(
        kind,
        sceneOf(aim.frame().page().frames()),
        line.get(0),
        selectors,
        Typist.placesOf(aim.frame(), Optional.of(aim.element()).filter(any -> kind.fillsField())),
        step,
        new Secret(""));
  }

  /** The first of the frames is the page's own. */
  static Scene sceneOf(List<Frame> frames) {
    List<Report> reports = new ArrayList<>();
    for (Frame frame :
        frames.stream().filter(it -> !it.url().isEmpty()).limit(MAX_FRAMES).toList()) {
      try {
        reports.add(read(frame.evaluate(ElementFacts.SCRIPT)));
      } catch (PlaywrightException goneOrTamperedWith) {
        // The scene does without this frame.
      }
    }
    return new Scene(
        frames.get(0).url(),
        reports.stream().flatMap(report -> report.elements().stream()).toList(),
        reports.stream().flatMap(report -> report.texts().stream()).toList());
  }

  /**
   * For each element that the helper would find by a selector, in order, whether it is this one.
   */
  static List<?> matchesOf(String selector, Aim aim) {
    String shown = selector + " >> visible=true";
    try {
      boolean earlier =
          aim.frame().page().frames().stream()
              .takeWhile(frame -> !frame.equals(aim.frame()))
              .anyMatch(frame -> !frame.url().isEmpty() && frame.locator(shown).count() > 0);
      return !earlier
              && aim.frame().locator(shown).evaluateAll(ARE_IT, aim.element())
                  instanceof List<?> own
          ? own
          : List.of();
    } catch (PlaywrightException noSelector) {
      return List.of();
    }
  }

  private static Map<String, List<?>> matchesOfEach(List<String> selectors, Aim aim) {
    Map<String, List<?>> matches = new LinkedHashMap<>();
    selectors.forEach(selector -> matches.put(selector, matchesOf(selector, aim)));
    return matches;
  }

  private static List<ElementFacts> withAncestors(Aim aim) {
    List<ElementFacts> line = read(aim.element().evaluate(ElementFacts.SCRIPT)).elements();
    if (line.isEmpty()) {
      throw tampered();
    }
    return line;
  }

  private static Report read(@Nullable Object json) {
    String text = String.valueOf(json);
    try {
      return Records.read((text.length() > MAX_CHARS ? "" : text).getBytes(UTF_8), Report.class);
    } catch (Failure e) {
      throw tampered();
    }
  }

  private static Point within(ElementHandle holder, Point point) {
    BoundingBox box = holder.boundingBox();
    if (box != null
        && holder.evaluate(CORNER) instanceof List<?> corner
        && corner.size() == 2
        && corner.get(0) instanceof Number left
        && corner.get(1) instanceof Number top) {
      return new Point(
          point.x() - box.x - left.doubleValue(), point.y() - box.y - top.doubleValue());
    }
    throw tampered();
  }

  private static PlaywrightException tampered() {
    return new PlaywrightException("the page has tampered with what is asked of it");
  }
}
