package securebrowser.gate.browser;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Optional;
import securebrowser.common.Failure;
import securebrowser.config.browser.Profile;
import securebrowser.gate.keeper.Keeper;
import securebrowser.gate.traffic.TrafficPolicy;
import securebrowser.relay.Egress;

/**
 * The kind of browser that a gate drives. Its main class fixes that, and no argument changes it.
 */
public interface Engine {
  /** Throws if the profile has a limit that such a browser would not keep. */
  void requireFit(Profile profile);

  /** Throws a {@code ToolError} if such a browser cannot do what the call asks for. */
  void requireAble(String tool, JsonNode arguments);

  /** What the agent is told whenever such a browser starts. */
  Optional<String> notice();

  /** Starts a driver, whose standard error is discarded because it can quote a page. */
  Process startDriver() throws IOException;

  Egress egress(BrowserPlan plan, Keeper keeper);

  /** Whether sessions can share one such browser, each with a context of its own. */
  boolean sharesItsBrowser();

  /** How the driver launches the browser. Equal ones launch the same. */
  Object launchOptions(BrowserPlan plan);

  /** The parameters of the driver's {@code open}. */
  Object openOptions(BrowserPlan plan, Egress egress, TrafficPolicy.Reach held);

  /** Our own words for the driver's message about a browser that did not start. */
  Failure startFailure(String message);
}
