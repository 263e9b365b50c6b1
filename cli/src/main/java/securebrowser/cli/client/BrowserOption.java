package securebrowser.cli.client;

import java.util.Optional;
import securebrowser.settings.Layout;

/** The options that choose a signed-out browser of the caller's own. */
public final class BrowserOption {
  /** Empty for the signed-in browser. */
  public Optional<Route> route(Layout layout) {
    return Optional.empty();
  }
}
