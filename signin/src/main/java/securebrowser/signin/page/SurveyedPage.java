package securebrowser.signin.page;

import com.microsoft.playwright.ElementHandle;
import com.microsoft.playwright.Frame;
import com.microsoft.playwright.JSHandle;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import securebrowser.common.Failure;
import securebrowser.config.Site;
import securebrowser.config.SiteStep;
import securebrowser.config.Urls;
import securebrowser.pages.Control;
import securebrowser.pages.ControlFacts;
import securebrowser.pages.FrameReport;
import securebrowser.pages.Load;
import securebrowser.pages.PageFacts;
import securebrowser.pages.Survey;

/**
 * Takes a {@link Survey} of a live page, and keeps the way back from its controls to their
 * elements.
 */
final class SurveyedPage {

  private static final int MAX_FRAMES = 20;

  private final Page page;
  private final List<Frame> frames;
  private final Map<Integer, JSHandle> resultsByFrame = new HashMap<>();
  private final Map<Control, LiveControl> fields = new HashMap<>();
  private final List<Control> controls = new ArrayList<>();
  private final Map<String, Control> matches = new HashMap<>();
  private final Set<String> malformed = new HashSet<>();
  private final Survey survey;
  private Optional<Frame> passkeyFrame = Optional.empty();

  /** {@code address} and {@code load} come from the browser, and not from the page. */
  SurveyedPage(Page page, Site site, Supplier<String> address, Supplier<Load> load) {
    this.page = page;
    // Playwright lists the top frame first.
    frames = List.copyOf(page.frames());
    List<FrameReport> reports = new ArrayList<>();
    for (int frame = 0; frame < Math.min(frames.size(), MAX_FRAMES); frame++) {
      reports.add(describe(frame));
    }

    // Of "success" and "open", we need only the element, not its facts.
    site.success().ifPresent(selector -> match(selector, false, any -> true));
    site.selectors()
        .forEach((part, selector) -> match(selector, !part.equals("open"), any -> true));
    Predicate<Frame> registered =
        frame ->
            Typist.placesOf(frame, Optional.empty()).stream()
                .allMatch(url -> Urls.originOf(url).filter(site.origins()::contains).isPresent());
    site.steps()
        .forEach(
            step -> match(step.selector(), step.action() != SiteStep.Action.CLICK, registered));
    PageFacts signs = reports.isEmpty() ? PageFacts.NOT_LOADED : reports.get(0).signs();
    for (int frame = 0; frame < reports.size(); frame++) {
      PageFacts own = reports.get(frame).signs();
      // An advertisement's timers are not worth waiting for.
      if (frame == 0 || registered.test(frames.get(frame))) {
        signs = frame == 0 ? signs : signs.with(own);
        if (passkeyFrame.isEmpty() && !own.passkey().isEmpty()) {
          passkeyFrame = Optional.of(frames.get(frame));
        }
      }
    }
    String text = String.join("\n", reports.stream().map(FrameReport::text).toList()).strip();
    // Chromium's own page for an error is not the site's.
    survey =
        page.url().startsWith("chrome-error:")
            ? new Survey(
                address.get(), List.of(), "", PageFacts.NONE, load.get(), Map.of(), malformed)
            : new Survey(address.get(), controls, text, signs, load.get(), matches, malformed);
  }

  /** The frame whose request for a passkey the survey tells of. */
  Frame passkeyFrame() {
    return passkeyFrame.orElseThrow();
  }

  Survey survey() {
    return survey;
  }

  Page page() {
    return page;
  }

  /** One of this survey's controls, in the live page. */
  LiveControl field(Control control) {
    return fields.computeIfAbsent(control, this::fetch);
  }

  /** An element that was not found through this survey. */
  LiveControl fieldFor(Frame frame, ElementHandle element) {
    int number = frames.indexOf(frame);
    return new LiveControl(
        inputAt(number, element).orElseGet(() -> new Control(number, -1, ControlFacts.ofMatch(""))),
        frame,
        element);
  }

  /** This survey's control for a field of an earlier one; failing that, the earlier facts. */
  Control controlFor(LiveControl field) {
    int frame = frames.indexOf(field.frame());
    return inputAt(frame, field.element())
        .orElseGet(() -> new Control(frame, field.control().index(), field.control().facts()));
  }

  private LiveControl fetch(Control control) {
    JSHandle result = Objects.requireNonNull(resultsByFrame.get(control.frame()));
    ElementHandle element =
        result.evaluateHandle("(result, i) => result.nodes[i]", control.index()).asElement();
    if (element == null) {
      throw new PlaywrightException("the page has tampered with its survey");
    }
    return new LiveControl(control, frames.get(control.frame()), element);
  }

  private FrameReport describe(int number) {
    Frame frame = frames.get(number);
    try {
      // A frame that has not loaded yet would make us wait for it.
      if (number > 0 && (frame.url().isEmpty() || !frame.frameElement().isVisible())) {
        return FrameReport.NOT_LOADED;
      }
      JSHandle result = frame.evaluateHandle(FrameReport.SCRIPT);
      String json = String.valueOf(result.evaluate("result => result.facts"));
      FrameReport report = FrameReport.parse(json);
      resultsByFrame.put(number, result);
      controls.addAll(report.controlsOf(number));
      return report;
    } catch (PlaywrightException | Failure navigating) {
      // The next look finds the new document.
      return FrameReport.NOT_LOADED;
    }
  }

  private void match(String selector, boolean withFacts, Predicate<Frame> where) {
    for (int number = 0; number < frames.size(); number++) {
      Frame frame = frames.get(number);
      try {
        ElementHandle element =
            frame.url().isEmpty() || !where.test(frame)
                ? null
                : frame.querySelector(selector + " >> visible=true");
        if (element != null) {
          Control bare = new Control(number, -1, ControlFacts.ofMatch(selector));
          Control control = withFacts ? inputAt(number, element).orElse(bare) : bare;
          matches.put(selector, control);
          fields.put(control, new LiveControl(control, frame, element));
          return;
        }
      } catch (PlaywrightException e) {
        if (String.valueOf(e.getMessage())
            .matches("(?s).*(while parsing|not a valid selector|Unknown engine).*")) {
          malformed.add(selector);
          return;
        }
      }
    }
  }

  private Optional<Control> inputAt(int frame, ElementHandle element) {
    Optional<Object> index =
        Optional.ofNullable(resultsByFrame.get(frame))
            .map(
                result -> result.evaluate("(result, node) => result.nodes.indexOf(node)", element));
    return controls.stream()
        .filter(control -> control.frame() == frame && index.equals(Optional.of(control.index())))
        .filter(control -> control.facts().shown() && control.isField())
        .findFirst();
  }
}
