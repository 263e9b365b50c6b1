package securebrowser.cli.client;

import java.util.Optional;
import picocli.CommandLine.Command;
import securebrowser.settings.Layout;

/** The options that choose a signed-out browser of the caller's own. */
@Command
public final class BrowserOption {
  /** Empty for the signed-in browser. */
  public Optional<Route> route(Layout layout) {
    return Optional.empty();
  }
}
