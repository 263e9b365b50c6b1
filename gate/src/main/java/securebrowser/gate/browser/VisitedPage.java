package securebrowser.gate.browser;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import securebrowser.config.Site;
import securebrowser.gate.mask.PageText;
import securebrowser.mcp.table.CodedMessage;

/**
 * Where a call ended, on an origin of a site.
 *
 * @param browser counts the browsers of this gate
 * @param sites those that the page can be meant for, the likeliest first
 */
record VisitedPage(
    long browser, PageText url, NavigationHistory history, List<Site> sites, boolean signInPage) {
  Site site() {
    return sites.get(0);
  }

  /** Whether it is right to sign in here, and to load a page in this one's place. */
  boolean mayRecover() {
    return isCertain() && history.isUntouched() && !history.signsOut();
  }

  /** Whether both are the same look of one tab, with no action between them. */
  boolean isSameVisit(VisitedPage other) {
    return browser == other.browser
        && history.call() == other.history.call()
        && url.isSamePage(other.url);
  }

  /** Whether both asked for one page, and came to one. */
  boolean isSameWay(VisitedPage other) {
    return url.isSamePage(other.url)
        && asked().flatMap(one -> other.asked().map(one::isSamePage)).orElse(false);
  }

  Optional<PageText> asked() {
    return history.askedOf(site());
  }

  CodedMessage hint() {
    Stream<Site> named = isCertain() ? Stream.of(site()) : sites.stream();
    return CodedMessage.Code.SIGN_IN_PAGE.with(
        named.map(site -> site.name().value()).collect(joining(" or ")));
  }

  private boolean isCertain() {
    return sites.stream().allMatch(other -> other.origin().equals(site().origin()));
  }
}
