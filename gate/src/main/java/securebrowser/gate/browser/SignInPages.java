package securebrowser.gate.browser;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import securebrowser.config.Site;
import securebrowser.pages.Control;
import securebrowser.pages.ControlFacts;
import securebrowser.pages.FrameReport;
import securebrowser.pages.Judge;
import securebrowser.pages.Load;
import securebrowser.pages.PageFacts;
import securebrowser.pages.Survey;

/** Asks the sign-in's own judge whether the current tab shows a site's sign-in. */
final class SignInPages {
  private static final int SMALL_PAGE_NODES = 80;
  private static final Pattern HINT =
      Pattern.compile("log.?[io]n|sign.?in|auth|sso", Pattern.CASE_INSENSITIVE);

  private record Script(String script) {}

  private record Selector(String selector) {}

  private SignInPages() {}

  /** A survey costs time, so most pages are let through at a glance. */
  static boolean mayBeOne(PageReport seen, List<Site> sites) {
    return seen.frames().stream().flatMap(Optional::stream).anyMatch(frame -> frame.passwords() > 0)
        || seen.status().equals(Optional.of(401))
        || HINT.matcher(seen.url().unmasked().replaceFirst("^https?://[^/]*", "")).find()
        || sites.stream().anyMatch(site -> seen.url().isOn(site.loginOrigins()))
        || seen.nodes()
            .filter(nodes -> nodes.size() < SMALL_PAGE_NODES)
            .filter(nodes -> nodes.stream().anyMatch(node -> node.role().equals("textbox")))
            .isPresent();
  }

  static boolean isOne(
      RunningBrowser browser, PageReport seen, Site site, NavigationHistory history) {
    List<FrameReport> frames =
        browser.call("survey", new Script(FrameReport.SCRIPT)).items().stream()
            .map(SignInPages::reportIn)
            .toList();
    List<Control> controls =
        IntStream.range(0, frames.size())
            .boxed()
            .flatMap(frame -> frames.get(frame).controlsOf(frame).stream())
            .toList();
    String text = frames.stream().map(FrameReport::text).collect(joining("\n")).strip();
    PageFacts signs = frames.isEmpty() ? PageFacts.NOT_LOADED : frames.get(0).signs();
    Load load = new Load(seen.status().orElse(0), "", "", 0, history.wasDiverted(seen.url()));
    Map<String, Control> matches = new HashMap<>();
    Stream.concat(site.success().stream(), site.selectors().values().stream())
        .filter(selector -> shows(browser, selector))
        .forEach(
            selector -> matches.put(selector, new Control(0, -1, ControlFacts.ofMatch(selector))));

    // The survey holds the page's text unmasked, so only the verdict leaves here.
    return new Judge(site)
        .isSignIn(
            new Survey(seen.url().unmasked(), controls, text, signs, load, matches, Set.of()));
  }

  private static FrameReport reportIn(Answer frame) {
    return frame
        .ifGiven()
        .map(given -> FrameReport.parse(given.as(String.class)))
        .orElse(FrameReport.NOT_LOADED);
  }

  private static boolean shows(RunningBrowser browser, String selector) {
    return browser.call("shows", new Selector(selector)).as(Boolean.class);
  }
}
