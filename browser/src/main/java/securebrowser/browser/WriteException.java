package securebrowser.browser;

import java.util.Locale;
import securebrowser.common.Failure;
import securebrowser.common.Origin;
import securebrowser.settings.Rule;
import securebrowser.settings.Urls;

/**
 * What a read-only profile still lets through: {@code POST https://example.com/graphql}, where a
 * final * matches any rest of the path, or {@code WEBSOCKET https://example.com}.
 */
public record WriteException(String method, Origin origin, String path) {

  static WriteException parse(String text) {
    String[] words = text.split("\\s+", -1);
    String method = words[0].toUpperCase(Locale.ROOT);
    if (words.length != 2 || !method.matches("[A-Z]+") || words[1].contains("?")) {
      throw new Failure(
          "write a method and a URL with no query, like POST https://example.com/graphql");
    }
    String url = words[1].replaceFirst("^ws", "http");
    if (method.equals(Rule.WEBSOCKET)) {
      return new WriteException(method, Origin.parse(url), "");
    }
    String path = Urls.restOf(url);
    return new WriteException(
        method,
        Origin.parse(url.substring(0, url.length() - path.length())),
        path.isEmpty() ? "/" : path);
  }

  public boolean allows(String otherMethod, Origin to, String otherPath) {
    boolean onPath =
        path.endsWith("*")
            ? otherPath.startsWith(path.substring(0, path.length() - 1))
            : otherPath.equals(path);
    return method.equals(otherMethod) && origin.equals(to) && (onPath || isWebSocket());
  }

  public boolean isWebSocket() {
    return method.equals(Rule.WEBSOCKET);
  }
}
