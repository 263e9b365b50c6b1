package securebrowser.signin.export;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import securebrowser.common.Failure;
import securebrowser.common.Origin;
import securebrowser.config.Urls;

/** What "Copy as cURL" gives. Only its address and its cookies are read, and nothing is run. */
final class CurlCommand {
  private static final Pattern START = Pattern.compile("(\\$\\h+)?curl(\\.exe)?\\s");
  // Their values are the page's or the person's, and may look like an address or an option.
  private static final Pattern TAKES_A_VALUE =
      Pattern.compile("-[AdeFux]|--(data.*|form.*|json|proxy|referer|user|user-agent)");

  private final List<String> cookies = new ArrayList<>();
  private Optional<Origin> target = Optional.empty();

  private CurlCommand() {}

  static boolean begins(String text) {
    return START.matcher(text).lookingAt();
  }

  /** "Copy all as cURL" gives many commands, of which the last one has the newest cookies. */
  static List<ExportedCookie> read(String text, Origin site) {
    List<CurlCommand> toSite =
        commandsIn(text).stream()
            .filter(it -> it.target.map(Origin::host).equals(Optional.of(site.host())))
            .toList();
    if (toSite.isEmpty()) {
      throw CookieHeader.forAnotherHost(site);
    }
    return toSite.stream()
        .map(command -> CookieHeader.cookies(command.cookies, site))
        .filter(cookies -> !cookies.isEmpty())
        .reduce((earlier, later) -> later)
        .orElseThrow(
            () ->
                new Failure(
                    "that request has no cookie; copy the request for a page of the account, or"
                        + " if the site uses none, give a Playwright storage state"));
  }

  private static List<CurlCommand> commandsIn(String text) {
    List<CurlCommand> commands = new ArrayList<>(List.of(new CurlCommand()));
    for (Iterator<String> words = QuotedWords.split(text).iterator(); words.hasNext(); ) {
      String word = words.next();
      if (word.equals("curl") || word.equals("curl.exe")) {
        commands.add(new CurlCommand());
      } else {
        commands.get(commands.size() - 1).take(word, words);
      }
    }
    return commands;
  }

  private void take(String word, Iterator<String> rest) {
    if (target.isEmpty()) {
      // Browsers escape the brackets of an IPv6 address, which curl would take for a range.
      target = Urls.originOf(word.replace("\\", ""));
    }
    if (!rest.hasNext()) {
      return;
    }
    if (word.equals("-b") || word.equals("--cookie")) {
      cookies.add(rest.next());
    } else if (word.equals("-H") || word.equals("--header")) {
      cookies.addAll(CookieHeader.valuesOf("cookie", List.of(rest.next())));
    } else if (TAKES_A_VALUE.matcher(word).matches()) {
      rest.next();
    }
  }
}
