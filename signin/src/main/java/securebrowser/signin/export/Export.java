package securebrowser.signin.export;

import static java.util.stream.Collectors.toSet;

import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import securebrowser.common.BrowserState;
import securebrowser.common.Failure;
import securebrowser.common.Hosts;
import securebrowser.common.Messages;
import securebrowser.common.StateItem;
import securebrowser.common.UserText;
import securebrowser.config.Site;
import securebrowser.config.Urls;
import securebrowser.signin.carry.Domains;
import securebrowser.signin.carry.Sources;

/**
 * What an export holds for one site. The rest of it never reaches a browser.
 *
 * @param own what is the site's for certain
 * @param others what a related host may have set, and is carried only if the site needs it
 * @param unmarked the cookies of which the export does not say whether they are HttpOnly
 * @param summary the format and some counts, for the person
 */
public record Export(
    BrowserState own, List<BrowserState> others, Set<StateItem.Key> unmarked, String summary) {
  private static final String FORMATS =
      "a Playwright storage state, a cookies.txt, a cookie extension's JSON, a Cookie header or"
          + " a cURL command";

  // Comments above the text, and the fences of a note or a chat that it was copied from.
  private static final Pattern WRAPPING =
      Pattern.compile("\\A(?:[\\s\\h]++|(?:```|//|#(?!HttpOnly_)).*+)*+|```\\s*+\\z");

  private record Content(String format, List<ExportedCookie> cookies, BrowserState storage) {}

  public static Export read(byte[] bytes, Site site, Instant now) {
    if (bytes.length > Messages.MAX_EXPORT_BYTES) {
      throw new Failure(
          "it is larger than the limit of %d MiB; export only this site's cookies"
              .formatted(Messages.MAX_EXPORT_BYTES >> 20));
    }
    Content content = parse(WRAPPING.matcher(UserText.decode(bytes)).replaceAll(""), site);
    List<ExportedCookie> related =
        content.cookies().stream().filter(cookie -> isRelated(cookie, site)).toList();
    List<ExportedCookie> current = related.stream().filter(it -> !it.hasExpired(now)).toList();
    List<ExportedCookie> usable = current.stream().filter(ExportedCookie::isWellFormed).toList();
    BrowserState storage = content.storage().filter(item -> mayBeCarried(item, site));
    String summary =
        "%s with %s: %d for %s%s%s%s"
            .formatted(
                content.format(),
                content.cookies().size() == 1 ? "1 cookie" : content.cookies().size() + " cookies",
                usable.size(),
                site.origin().host(),
                note(related.size() - current.size(), ", and %d more that had expired"),
                note(current.size() - usable.size(), ", and %d more that no browser would take"),
                note(storage.items().size(), ", and %d from its storage"));
    BrowserState all =
        BrowserState.of(usable.stream().map(ExportedCookie::item).toList()).with(storage);
    if (all.isEmpty()) {
      throw new Failure(
          "it is " + summary + "; sign in to " + site.origin() + ", and export from there");
    }
    Set<StateItem.Key> unmarked =
        usable.stream()
            .filter(cookie -> cookie.httpOnly().isEmpty())
            .map(cookie -> cookie.item().key())
            .collect(toSet());
    Sources sources = sourcesOf(all, site);
    return new Export(sources.own(all), sources.others(all), unmarked, summary);
  }

  private static Content parse(String text, Site site) {
    if (text.isEmpty()) {
      throw new Failure("it is empty; give " + FORMATS);
    }
    Content content = contentOf(text, site);
    if (content.cookies().isEmpty() && content.storage().isEmpty()) {
      throw new Failure("no cookie was found in it; give " + FORMATS);
    }
    return content;
  }

  private static Content contentOf(String text, Site site) {
    if (JsonExport.begins(text)) {
      JsonExport json = new JsonExport(text);
      json.requireOneStore(site.origin());
      return new Content("JSON", json.cookies(), json.storage());
    }
    if (CurlCommand.begins(text)) {
      return new Content(
          "a cURL command", CurlCommand.read(text, site.origin()), BrowserState.EMPTY);
    }
    List<ExportedCookie> lines = CookiesTxt.read(text);
    return lines.isEmpty()
        ? new Content("a Cookie header", CookieHeader.read(text, site.origin()), BrowserState.EMPTY)
        : new Content(
            "a cookies.txt"
                + note(CookiesTxt.unreadLines(text), " (%d of its lines could not be read)"),
            lines,
            BrowserState.EMPTY);
  }

  /** A cookie that the site set while it was framed in another site is that site's business. */
  private static boolean isRelated(ExportedCookie cookie, Site site) {
    boolean underAnotherSite =
        cookie
            .partition()
            .filter(
                under ->
                    Urls.originOf(under.site())
                        .filter(top -> Hosts.cookieReaches("." + top.host(), site.origin().host()))
                        .isEmpty())
            .isPresent();
    return !underAnotherSite
        && !Domains.spansAPublicSuffix(cookie.domain())
        && mayBeCarried(cookie.item(), site);
  }

  private static boolean mayBeCarried(StateItem item, Site site) {
    BrowserState alone = BrowserState.of(List.of(item));
    Sources sources = sourcesOf(alone, site);
    return !sources.own(alone).isEmpty() || !sources.others(alone).isEmpty();
  }

  /** No export says who set a cookie for a whole domain, so none of those counts as the site's. */
  private static Sources sourcesOf(BrowserState state, Site site) {
    BrowserState shared = state.filter(item -> item.scope().startsWith("."));
    return new Sources(site, shared, List.of(), List.of());
  }

  private static String note(int count, String words) {
    return count == 0 ? "" : words.replace("%d", "" + count);
  }
}
