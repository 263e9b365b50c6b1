package securebrowser.settings;

import securebrowser.common.Failure;
import securebrowser.common.Hosts;
import securebrowser.common.Origin;
import securebrowser.common.StateItem;

/** What a URL says beyond its {@link Origin}, which the keeper never needs. */
public final class Urls {
  private Urls() {}

  /** What follows the origin in an http or https URL: its path, query and fragment. */
  public static String restOf(String url) {
    if (Origin.ofUrl(url).isEmpty()) {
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
    return Origin.ofUrl(item.scope()).map(Origin::host).orElse(item.scope());
  }
}
