package securebrowser.relay;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import securebrowser.common.Origin;

/**
 * Opens another port of a signed-in host only on the running browser's evidence that it keeps the
 * login's cookies from there. It is asked for each connection, since a site can set a cookie for
 * its whole domain later.
 */
final class OtherPorts {
  private static final int MAX_NOTES = 10;

  private final LocalNetwork.Browser browser;
  private final Set<Origin> refused = new LinkedHashSet<>();

  OtherPorts(LocalNetwork.Browser browser) {
    this.browser = browser;
  }

  /** Whether the origin would get a login's cookies. With no answer from the browser, it would. */
  boolean leaks(NetworkPolicy policy, Origin to) {
    return policy.leaksCookiesTo(to)
        || (policy.needsBoundCookies(to) && !browser.confirms("apart " + to));
  }

  /** Whether the policy lets a connection be made, given the evidence. */
  boolean admits(NetworkPolicy policy, Origin to, boolean webSocket) {
    if (policy.refusal(to, webSocket).isPresent()) {
      return false;
    }
    if (leaks(policy, to)) {
      note(to);
      return false;
    }
    return true;
  }

  /** Why connections were refused for want of evidence since the last call. */
  synchronized List<String> takeNotes() {
    List<String> notes = refused.stream().map(OtherPorts::refusalOf).toList();
    refused.clear();
    return notes;
  }

  private synchronized void note(Origin to) {
    if (refused.size() < MAX_NOTES) {
      refused.add(to);
    }
  }

  private static String refusalOf(Origin to) {
    return to
        + " is refused: it is not a registered origin, and this browser has not shown that it keeps"
        + " a signed-in site's cookies from that port. If the sites have changed since it started,"
        + " close it and try again. Otherwise use another host name, or the anonymous profile";
  }
}
