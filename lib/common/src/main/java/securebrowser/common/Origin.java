package securebrowser.common;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A web origin, spelt as a browser spells it, so that equal origins are equal objects. */
public record Origin(String scheme, String host, int port) {
  // As in a browser, a backslash ends the authority, and the last @ ends the user information.
  private static final Pattern URL =
      Pattern.compile(
          "(https?)://([^/\\\\?#]*@)?(\\[[^\\]]*]|[^/\\\\?#:@]+)(?::(\\d{1,5})?)?([/\\\\?#].*)?",
          Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

  public Origin {
    scheme = scheme.toLowerCase(Locale.ROOT);
    host = Hosts.canonical(host);
    if (!scheme.equals("http") && !scheme.equals("https")) {
      throw new Failure("an origin starts with https:// or http://");
    }
    if (port < 1 || port > 65535) {
      throw new Failure("a port is a number from 1 to 65535");
    }
  }

  /** An origin as a person writes it: any letter case, a default port, a trailing slash. */
  public static Origin parse(String text) {
    Matcher url = URL.matcher(text.strip());
    if (!url.matches()) {
      throw new Failure("not a web address; write it like https://app.example.com");
    }
    int port = url.group(4) == null ? defaultPort(url.group(1)) : Integer.parseInt(url.group(4));
    Origin origin = new Origin(url.group(1), url.group(3), port);
    if (url.group(2) != null || (url.group(5) != null && !url.group(5).equals("/"))) {
      throw new Failure("an origin has no user name, path or query; write " + origin);
    }
    return origin;
  }

  @Override
  public String toString() {
    return scheme + "://" + host + (port == defaultPort(scheme) ? "" : ":" + port);
  }

  private static int defaultPort(String scheme) {
    return scheme.equalsIgnoreCase("https") ? 443 : 80;
  }
}
