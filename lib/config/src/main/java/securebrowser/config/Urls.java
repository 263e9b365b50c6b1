package securebrowser.config;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import securebrowser.common.Failure;
import securebrowser.common.Hosts;
import securebrowser.common.Origin;
import securebrowser.common.StateItem;

/** Reads whole URLs, which the keeper never needs to. */
public final class Urls {
  // As in a browser, a backslash ends the authority, and the last @ ends the user information.
  private static final Pattern AUTHORITY =
      Pattern.compile("(https?://)(?:[^/\\\\?#]*@)?([^/\\\\?#]*)", Pattern.CASE_INSENSITIVE);

  private Urls() {}

  /** The origin of an http or https URL; empty for anything else. */
  public static Optional<Origin> originOf(String url) {
    Matcher start = AUTHORITY.matcher(url);
    try {
      return start.lookingAt()
          ? Optional.of(Origin.parse(start.group(1) + start.group(2) + "/"))
          : Optional.empty();
    } catch (Failure notWeb) {
      return Optional.empty();
    }
  }

  /** What follows the origin in an http or https URL: its path, query and fragment. */
  public static String restOf(String url) {
    if (originOf(url).isEmpty()) {
      throw new Failure("not a web address; write it like https://app.example.com");
    }
    return url.replaceFirst("^[^/]*//[^/\\\\?#]*", "");
  }

  /** For a host as an {@link Origin} spells it, in which only an address ends in a number. */
  public static boolean isLoopback(String host) {
    return Hosts.cookieReaches(".localhost", host)
        || host.equals("[::1]")
        || host.matches("127(\\.\\d+){3}");
  }

  /** Returns the origin if a credential may travel to it. */
  public static Origin requireSecure(Origin origin) {
    if (!origin.scheme().equals("https") && !isLoopback(origin.host())) {
      throw new Failure(origin + " is plain http, which is accepted only for loopback; use https");
    }
    return origin;
  }

  /** A cookie's domain, or the host of another item's origin. */
  public static String domainOf(StateItem item) {
    return originOf(item.scope()).map(Origin::host).orElse(item.scope());
  }
}
