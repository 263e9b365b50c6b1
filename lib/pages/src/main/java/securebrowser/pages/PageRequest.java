package securebrowser.pages;

import java.util.Map;
import java.util.Optional;

/**
 * One of a page's requests, as far as it matters for telling whether the page has finished.
 *
 * @param type Chromium's word for what was asked for
 * @param headers by their names in lower case
 */
public record PageRequest(
    String method, String url, String type, Map<String, String> headers, Optional<String> body) {
  private static final int SMALL_BODY_DIGITS = 5;

  /** Whether the answer to that type of request tells of the login. A post can embed any media. */
  public static boolean tellsOfLogin(String type) {
    return !type.matches("image|media|texttrack|ping|font|other");
  }

  /** Whether the page's script asks for data. */
  public boolean isCall() {
    return type.matches("xhr|fetch");
  }

  /** Whether the page is incomplete without it. */
  public boolean isPart() {
    // A shared worker's script is never reported as finished. A worker's request has Accept this
    // early, and no Referer.
    boolean worker =
        type.equals("script") && headers.containsKey("accept") && !headers.containsKey("referer");
    return type.matches("document|script|stylesheet") && !worker;
  }

  public String path() {
    return method + " " + url.replaceFirst("[?#].*", "");
  }

  /** One address can serve many kinds of call, so the body is part of the kind. */
  public String kind() {
    return path() + " " + body.orElse("null").replaceAll("\\d+", "").hashCode();
  }

  /** Chromium reports no end for a body that the page does not read. */
  public boolean endsWith(int status, Map<String, String> responseHeaders) {
    String length = responseHeaders.getOrDefault("content-length", "");
    boolean small = length.matches("\\d{1," + SMALL_BODY_DIGITS + "}");
    boolean stream = responseHeaders.getOrDefault("content-type", "").contains("event-stream");
    return type.equals("fetch") && (small || stream || status == 204);
  }
}
