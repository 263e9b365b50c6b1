package securebrowser.rules;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import securebrowser.common.Origin;
import securebrowser.settings.Urls;

/**
 * A request as the browser would send it.
 *
 * @param method in upper case, and {@code WEBSOCKET} for the opening of one
 * @param headers by their names in lower case
 */
public record WebRequest(
    String method,
    Origin origin,
    String path,
    String query,
    Map<String, String> headers,
    Body body) {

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
                  Body.of(named, pieces));
            });
  }

  public static Optional<WebRequest> of(String method, String url) {
    return of(method, url, Map.of(), List.of());
  }

  /** For an address as a person types it, which a browser would escape. */
  public static Optional<WebRequest> typed(String method, String url) {
    return Urls.originOf(url.replaceFirst("^ws", "http"))
        .flatMap(
            origin ->
                of(
                    method,
                    origin
                        + Escapes.encode(Urls.restOf(url.replaceFirst("^ws", "http")))
                            .replace(" ", "%20")));
  }

  public String header(String name) {
    return headers.getOrDefault(name, "");
  }

  boolean hasReadingMethod() {
    return method.equals("GET") || method.equals("HEAD") || method.equals("OPTIONS");
  }
}
