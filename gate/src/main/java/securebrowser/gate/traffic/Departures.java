package securebrowser.gate.traffic;

import static java.util.stream.Collectors.toSet;

import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import securebrowser.common.Origin;
import securebrowser.common.SiteName;
import securebrowser.config.Rule;
import securebrowser.config.Urls;
import securebrowser.config.browser.OtherSites;
import securebrowser.gate.mask.PageText;
import securebrowser.rules.Verdict;

/**
 * Keeps signed-in content where it is, as {@code other_sites} says. It lasts as long as the
 * session, whatever becomes of its browsers. Any thread may call.
 */
public final class Departures {
  static final String SETTING = "other_sites";
  private static final int MAX_LINK_CHARS = 4 << 20;
  private static final int MAX_NAMED = 1000;
  private static final int MAX_RECENT_CHARS = 300;

  private final Set<SiteName> seen = ConcurrentHashMap.newKeySet();
  private final Set<Origin> approved = ConcurrentHashMap.newKeySet();
  private final Set<String> named = ConcurrentHashMap.newKeySet();
  private final Set<String> links = new LinkedHashSet<>();
  private long linkChars;
  private String recent = "";

  /** Whether the session has been shown a signed-in page. Until then, nothing is asked. */
  public boolean haveBegun() {
    return !seen.isEmpty();
  }

  /** Takes the addresses that pages have shown by themselves, one on each line. */
  public void learnLinks(PageText lines) {
    lines.unmasked().lines().forEach(this::learnLink);
  }

  /** The sites whose signed-in pages the session has been shown. */
  public Set<SiteName> seen() {
    return Set.copyOf(seen);
  }

  public void see(SiteName site) {
    seen.add(site);
  }

  void approve(Origin origin) {
    approved.add(origin);
  }

  /**
   * Notes the other sites that a text names. {@code used} gives the origins that its page loads
   * from anyway.
   */
  void nameHostsIn(String text, Supplier<List<String>> used, TrafficPolicy policy) {
    List<Origin> others =
        HostFinder.in(text).stream()
            .filter(origin -> !isNamed(origin) && answerFor(origin, policy) != Rule.Effect.ALLOW)
            .toList();
    if (!others.isEmpty()) {
      Set<String> own =
          used.get().stream()
              .flatMap(origin -> Urls.originOf(origin).stream())
              .map(Departures::hostOf)
              .collect(toSet());
      others.stream()
          .map(Departures::hostOf)
          .filter(host -> !own.contains(host))
          .limit(MAX_NAMED + 1L)
          .forEach(named::add);
    }
  }

  /** The text after what was typed just before, since an address can be typed in pieces. */
  synchronized String afterRecent(String typed) {
    String both = recent + typed;
    recent = both.substring(Math.max(0, both.length() - MAX_RECENT_CHARS));
    return typed + "\n" + both;
  }

  /** With too many to remember, every host counts. */
  boolean isNamed(Origin origin) {
    return named.size() > MAX_NAMED || named.contains(hostOf(origin));
  }

  boolean hasNamedAny() {
    return !named.isEmpty();
  }

  /** Whether a page has shown this very address, so that it holds nothing of the agent's. */
  synchronized boolean isALink(String url) {
    return plain(url).filter(links::contains).isPresent();
  }

  /** Empty where nothing signed-in is at stake, or the origin is one of the owner's. */
  Optional<Departure> to(Origin origin, Departure.Way way, TrafficPolicy policy) {
    return haveBegun() && policy.isAnotherSite(origin)
        ? Optional.of(new Departure(way, Set.copyOf(seen)))
        : Optional.empty();
  }

  /** What a departure to that origin gets just now. */
  Rule.Effect answerFor(Origin origin, TrafficPolicy policy) {
    OtherSites setting = policy.profile().otherSites();
    boolean free =
        !haveBegun()
            || !policy.isAnotherSite(origin)
            || setting.trusted().stream().anyMatch(pattern -> pattern.matches(origin))
            || (setting.answer() == Rule.Effect.ASK && approved.contains(origin));
    return free ? Rule.Effect.ALLOW : setting.answer();
  }

  /** The stricter of a verdict and this answer. */
  Verdict limit(Verdict verdict, Origin origin, TrafficPolicy policy) {
    Rule.Effect answer = answerFor(origin, policy);
    String setting = SETTING + ": " + answer.word();
    String words = "\"%s\" in the profile %s".formatted(setting, policy.profile().name());
    return answer == Rule.Effect.ALLOW
        ? verdict
        : verdict.stricter(verdict.decided(answer, new Verdict.Reason(setting, words)));
  }

  private synchronized void learnLink(String url) {
    if (Urls.originOf(url).filter(origin -> !isNamed(origin)).isEmpty()) {
      return;
    }
    Stream.of(url, url.split("#", 2)[0])
        .flatMap(link -> plain(link).stream())
        .filter(links::add)
        .forEach(link -> linkChars += link.length());
    for (Iterator<String> oldest = links.iterator(); linkChars > MAX_LINK_CHARS; oldest.remove()) {
      linkChars -= oldest.next().length();
    }
  }

  // A user name in the address would be sent too, so it makes another address.
  private static Optional<String> plain(String url) {
    return Urls.originOf(url)
        .filter(any -> !url.matches("(?s)[^/]*//[^/\\\\?#]*@.*"))
        .map(origin -> origin + Urls.restOf(url).replaceFirst("^(?!/)", "/"));
  }

  private static String hostOf(Origin origin) {
    return HostFinder.nameOf(origin.host());
  }
}
