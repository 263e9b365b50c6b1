package securebrowser.gate.browser;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import securebrowser.config.Layout;
import securebrowser.config.browser.BrowserSettings;
import securebrowser.gate.traffic.TrafficPolicy;

/** How the driver launches its browser. Sessions share one only if they agree on all of this. */
record LaunchOptions(
    String executable, boolean sandbox, List<String> flags, Optional<String> display) {
  static LaunchOptions of(
      BrowserPlan plan, Layout layout, Path executable, List<String> networkFlags) {
    List<String> flags =
        BrowserSettings.flags(
            plan.network().wantsBoundCookies(), plan.policy().reach() != TrafficPolicy.Reach.NONE);
    return new LaunchOptions(
        executable.toString(),
        layout.sandbox(),
        Stream.concat(networkFlags.stream(), flags.stream()).toList(),
        plan.profile().display());
  }
}
