package securebrowser.gate.browser;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import securebrowser.config.Site;
import securebrowser.config.Urls;
import securebrowser.pages.PageRequest;

/**
 * What the current tab has asked for, as far as it tells whether its page has finished. It holds
 * the page's text unmasked.
 *
 * @param count how many calls and parts it has asked for
 * @param pending the kinds of those that are under way
 * @param refused whether one of them has failed, or the site has answered with 401
 */
record TabRequests(int count, Set<String> pending, boolean refused) {
  @JsonIgnoreProperties(ignoreUnknown = true)
  private record Entry(
      long index,
      String method,
      String url,
      String type,
      Optional<Integer> status,
      Optional<String> failure,
      boolean open,
      Map<String, String> requestHeaders,
      Map<String, String> responseHeaders,
      Optional<String> requestBody) {
    PageRequest request() {
      return new PageRequest(method, url, type, requestHeaders, requestBody);
    }

    boolean counts() {
      return request().isCall() || request().isPart();
    }

    boolean isRefused() {
      return (counts() && failure.isPresent())
          || (PageRequest.tellsOfLogin(type) && status.equals(Optional.of(401)));
    }

    boolean isPending() {
      return open
          && counts()
          && status.filter(code -> request().endsWith(code, responseHeaders)).isEmpty();
    }
  }

  private record Details(long index, boolean withBody) {}

  /** A failure counts only on the site's own origins. Elsewhere it is mostly an advertisement's. */
  static TabRequests of(BiFunction<String, Object, Answer> driver, Site site) {
    List<Entry> all = driver.apply("requests", Driver.NOTHING).listOf(Entry.class);
    List<Entry> counted = all.stream().filter(Entry::counts).toList();
    Set<String> pending =
        counted.stream()
            .filter(Entry::open)
            .map(entry -> detailsOf(driver, entry))
            // One that has ended since the list was made may have changed the page since its
            // survey.
            .filter(entry -> entry.isPending() || !entry.open())
            .map(entry -> entry.request().kind())
            .collect(toSet());
    boolean refused =
        all.stream()
            .filter(
                entry -> Urls.originOf(entry.url()).filter(site.origins()::contains).isPresent())
            .anyMatch(Entry::isRefused);
    return new TabRequests(counted.size(), pending, refused);
  }

  private static Entry detailsOf(BiFunction<String, Object, Answer> driver, Entry entry) {
    return driver
        .apply("request", new Details(entry.index(), false))
        .ifGiven()
        .map(given -> given.as(Entry.class))
        .orElse(entry);
  }
}
