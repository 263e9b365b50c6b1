package securebrowser.gate.traffic;

import static java.util.stream.Collectors.toSet;

import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import securebrowser.common.Origin;
import securebrowser.config.Rule;
import securebrowser.config.Urls;
import securebrowser.rules.Escapes;

/** Finds the hosts in a text of the agent's, which a site may turn into a picture or a redirect. */
final class HostFinder {
  private static final Pattern AUTHORITY =
      Pattern.compile("(?i)(?:[/\\\\]{2}|https?:|(?=\\bwww\\.))[/\\\\]*+([^\\s/\\\\?#]++)");
  private static final Pattern HOST =
      Pattern.compile("(?:^|@)(\\[[\\p{XDigit}:.]{2,45}]|[^\"'<>()\\[\\]@:,;&]{1,253})");
  private static final Pattern ENTITY =
      Pattern.compile("&#(?:[xX]0*+(\\p{XDigit}{2})|0*+(\\d{2,3}));?");
  private static final Pattern NUMBER =
      Pattern.compile("(?i)(0x\\p{XDigit}*|\\d+)(\\.(0x\\p{XDigit}*|\\d+)){0,3}");

  /** Stands for any IPv4 address, which has too many spellings to compare. */
  private static final String SOME_ADDRESS = "192.0.2.1";

  private HostFinder() {}

  /** As origins with no port. */
  static Set<Origin> in(String text) {
    String decoded = withoutMarkup(Escapes.decode(Escapes.decode(text)));
    return AUTHORITY
        .matcher(text + "\n" + decoded)
        .results()
        .flatMap(authority -> HOST.matcher(authority.group(1)).results())
        .map(host -> host.group(1).replaceFirst("[^\\p{L}\\p{N}\\]]+$", ""))
        .flatMap(
            host ->
                Urls.originOf("https://" + (host.matches("127(\\.\\d+){3}") ? host : nameOf(host)))
                    .stream())
        .collect(toSet());
  }

  /** The same for all spellings of a host. */
  static String nameOf(String host) {
    return NUMBER.matcher(host).matches() ? SOME_ADDRESS : Rule.withoutFinalDot(host);
  }

  // HTML's entities, and Markdown's backslash.
  private static String withoutMarkup(String text) {
    return ENTITY
        .matcher(text)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    Character.toString(
                        found.group(1) == null
                            ? Integer.parseInt(found.group(2))
                            : Integer.parseInt(found.group(1), 16))))
        .replace("&period;", ".")
        .replace("&colon;", ":")
        .replace("&sol;", "/")
        .replaceAll("\\\\([.-])", "$1");
  }
}
