package securebrowser.gate.traffic;

import static java.util.stream.Collectors.toSet;

import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import securebrowser.browser.OtherSites;
import securebrowser.common.Origin;
import securebrowser.common.SiteName;
import securebrowser.gate.mask.PageText;
import securebrowser.rules.Escapes;
import securebrowser.rules.Verdict;
import securebrowser.settings.Rule;
import securebrowser.settings.Urls;

/**
 * Keeps signed-in content where it is, as {@code other_sites} says. It lasts as long as the
 * session, whatever becomes of its browsers. Any thread may call.
 */
public final class Departures {
  static final String SETTING = "other_sites";
  private static final int MAX_LINK_CHARS = 4 << 20;
  private static final int MAX_NAMED = 1000;
  private static final Pattern HOST =
      Pattern.compile(
          "(?i)(?:[/\\\\]{2}|https?:|(?=\\bwww\\.))[/\\\\]*+([^\\s/\\\\?#\"'<>()]{1,400}+)");

  private final Set<SiteName> seen = ConcurrentHashMap.newKeySet();
  private final Set<Origin> approved = ConcurrentHashMap.newKeySet();
  private final Set<String> named = ConcurrentHashMap.newKeySet();
  private final Set<String> links = new LinkedHashSet<>();
  private long linkChars;

  /** Whether the session has been shown a signed-in page. Until then, nothing is asked. */
  public boolean haveBegun() {
    return !seen.isEmpty();
  }

  /** Takes the addresses that pages have shown by themselves, one on each line. */
  public void learnLinks(PageText lines) {
    lines.eachLine(this::learnLink);
  }

  void see(SiteName site) {
    seen.add(site);
  }

  void approve(Origin origin) {
    approved.add(origin);
  }

  /** The hosts in a text of the agent's, which a site may turn into a picture or a redirect. */
  static Set<Origin> hostsIn(String text) {
    String decoded = Escapes.decode(Escapes.decode(text));
    return HOST.matcher(text + "\n" + decoded)
        .results()
        .map(found -> found.group(1).replaceFirst("[^\\p{L}\\p{N}\\]]+$", ""))
        .flatMap(host -> Urls.originOf("https://" + host).stream())
        .collect(toSet());
  }

  void name(Origin origin) {
    if (named.size() <= MAX_NAMED) {
      named.add(hostOf(origin));
    }
  }

  /** With too many to remember, every host counts. */
  boolean isNamed(Origin origin) {
    return named.size() > MAX_NAMED || named.contains(hostOf(origin));
  }

  boolean hasNamedAny() {
    return !named.isEmpty();
  }

  /** Whether a page has shown this very address, so that it holds nothing of the agent's. */
  public synchronized boolean isALink(String url) {
    return plain(url).filter(links::contains).isPresent();
  }

  /** Empty where nothing signed-in is at stake, or the origin is one of the owner's. */
  Optional<Departure> to(Origin origin, Departure.Way way, Terms terms) {
    return haveBegun() && terms.isAnotherSite(origin)
        ? Optional.of(new Departure(way, Set.copyOf(seen)))
        : Optional.empty();
  }

  /** What a departure to that origin gets just now. */
  Rule.Effect answerFor(Origin origin, Terms terms) {
    OtherSites setting = terms.profile().otherSites();
    boolean free =
        !haveBegun()
            || !terms.isAnotherSite(origin)
            || setting.trusted().stream().anyMatch(pattern -> pattern.matches(origin))
            || (setting.answer() == Rule.Effect.ASK && approved.contains(origin));
    return free ? Rule.Effect.ALLOW : setting.answer();
  }

  /** The stricter of a verdict and this answer. */
  Verdict limit(Verdict verdict, Origin origin, Terms terms) {
    Rule.Effect answer = answerFor(origin, terms);
    String setting = SETTING + ": " + answer.word();
    String words = "\"%s\" in the profile %s".formatted(setting, terms.profile().name());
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
    return Rule.withoutFinalDot(origin.host());
  }
}
