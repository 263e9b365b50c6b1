package securebrowser.rules;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import securebrowser.common.Origin;
import securebrowser.config.Urls;

/**
 * A request as the browser would send it.
 *
 * @param method in upper case, and {@code WEBSOCKET} for the opening of one
 * @param headers by their names in lower case
 * @param deliberate whether it loads a page, or may come from the agent's script. With an
 *     anti-forgery token, such a GET is a write; a page's own script also reads with one.
 */
public record WebRequest(
    String method,
    Origin origin,
    String path,
    String query,
    Map<String, String> headers,
    Body body,
    boolean deliberate) {

  /** Empty unless the URL is http, https, ws or wss. A piece that is absent could not be seen. */
  public static Optional<WebRequest> of(
      String method, String url, Map<String, String> headers, List<Optional<byte[]>> pieces) {
    String web = url.replaceFirst("^ws", "http");
    Map<String, String> named = new HashMap<>();
    headers.forEach(
        (name, value) -> named.merge(name.toLowerCase(Locale.ROOT), value, (a, b) -> a + ", " + b));
    return Urls.originOf(web)
        .map(
            origin -> {
              String[] target = Urls.restOf(web).split("#", 2)[0].split("\\?", 2);
              return new WebRequest(
                  method.toUpperCase(Locale.ROOT),
                  origin,
                  target[0].isEmpty() ? "/" : target[0],
                  target.length > 1 ? target[1] : "",
                  Map.copyOf(named),
                  Body.of(named, pieces),
                  false);
            });
  }

  public static Optional<WebRequest> of(String method, String url) {
    return of(method, url, Map.of(), List.of());
  }

  /** For an address as a person types it, which a browser would escape. A GET is a page load. */
  public static Optional<WebRequest> typed(
      String method, String url, Map<String, String> headers, byte[] body) {
    String web = url.replaceFirst("^ws", "http");
    return Urls.originOf(web)
        .map(origin -> origin + Escapes.encode(Urls.restOf(web)).replace(" ", "%20"))
        .flatMap(escaped -> of(method, escaped, headers, List.of(Optional.of(body))))
        .map(WebRequest::asDeliberate);
  }

  public WebRequest asDeliberate() {
    return new WebRequest(method, origin, path, query, headers, body, true);
  }

  public String header(String name) {
    return headers.getOrDefault(name, "");
  }

  boolean hasReadingMethod() {
    return method.equals("GET") || method.equals("HEAD") || method.equals("OPTIONS");
  }
}
