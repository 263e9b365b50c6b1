package securebrowser.gate.browser;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import securebrowser.config.Site;
import securebrowser.gate.mask.PageText;
import securebrowser.pages.Expiry;

/**
 * How a tab came to its page: its latest page loads and writes, the oldest first.
 *
 * @param call the number of the latest call that could act on a page
 */
record NavigationHistory(List<Step> steps, long call) {
  /** A request, with the number of the call that set it off. */
  record Step(PageText url, String method, boolean load, long call) {
    boolean isOn(Site site) {
      return url.isOn(Set.of(site.origin()));
    }

    boolean reads() {
      return method.equals("GET");
    }
  }

  /** Whether the page is as it loaded, so that loading another in its place loses nothing. */
  boolean isUntouched() {
    return lastLoad().filter(load -> load.call() == call).isPresent();
  }

  /** Whether the tab ended elsewhere than it set out for. */
  boolean wasDiverted(PageText url) {
    return loads().findFirst().filter(first -> !first.url().isSamePage(url)).isPresent();
  }

  boolean endedWithARead() {
    return lastLoad().filter(Step::reads).isPresent();
  }

  boolean signsOut() {
    return lastLeg().anyMatch(step -> Expiry.signsOut(step.url().unmasked()));
  }

  boolean wroteTo(Site site) {
    return lastLeg().anyMatch(step -> !step.reads() && step.isOn(site));
  }

  /** The site's page that the tab set out for. A form's answer is none: it cannot be had again. */
  Optional<PageText> askedOf(Site site) {
    return loads().filter(load -> load.isOn(site)).findFirst().filter(Step::reads).map(Step::url);
  }

  /** Of the sites that have {@code url} on one of their origins, those that it can be meant for. */
  List<Site> sitesBehind(PageText url, List<Site> candidates) {
    List<PageText> earlier =
        new ArrayList<>(steps.stream().filter(Step::load).map(Step::url).toList());
    Collections.reverse(earlier);
    return Stream.of(loads().map(Step::url), Stream.of(url), earlier.stream())
        .flatMap(urls -> urls)
        .map(at -> candidates.stream().filter(site -> at.isOn(Set.of(site.origin()))).toList())
        .filter(sites -> !sites.isEmpty())
        .findFirst()
        .orElse(candidates);
  }

  private Stream<Step> loads() {
    return lastLeg().filter(Step::load);
  }

  /** The steps of the call that brought the page. */
  private Stream<Step> lastLeg() {
    long last = lastLoad().map(Step::call).orElse(-1L);
    return steps.stream().filter(step -> step.call() == last);
  }

  private Optional<Step> lastLoad() {
    return steps.stream().filter(Step::load).reduce((earlier, later) -> later);
  }
}
