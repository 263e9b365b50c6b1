package securebrowser.gate.browser;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import securebrowser.common.BrowserState;
import securebrowser.config.Layout;
import securebrowser.config.browser.BrowserSettings;
import securebrowser.config.browser.ContextOptions;
import securebrowser.config.browser.HttpLogin;
import securebrowser.config.browser.Profile;
import securebrowser.config.browser.SessionStorage;
import securebrowser.gate.traffic.TrafficPolicy;

/**
 * The parameters of the driver's {@code start}.
 *
 * @param bindsCookies whether the flags ask Chromium to bind cookies to their port
 * @param siteOrigins those that get the logins' cookies, and whose reports no flood may crowd out
 * @param holds which requests wait for the gate's answer
 */
record StartOptions(
    String executable,
    boolean sandbox,
    List<String> flags,
    boolean bindsCookies,
    ContextOptions context,
    String defaultUserAgent,
    List<HttpLogin> httpLogins,
    BrowserState state,
    List<String> initScripts,
    int maxTabs,
    Timeouts timeouts,
    Optional<String> display,
    List<String> siteOrigins,
    String holds) {
  record Timeouts(long action, long navigation) {}

  static StartOptions of(
      BrowserPlan plan, Layout layout, Path executable, List<String> relayFlags) {
    Profile profile = plan.profile();
    BrowserSettings browser = profile.browser();

    boolean bindsCookies = plan.network().wantsBoundCookies();
    List<String> flags = new ArrayList<>(relayFlags);
    TrafficPolicy.Reach reach = plan.policy().reach();
    flags.addAll(BrowserSettings.flags(bindsCookies, reach != TrafficPolicy.Reach.NONE));
    return new StartOptions(
        executable.toString(),
        layout.sandbox(),
        flags,
        bindsCookies,
        ContextOptions.of(browser, layout),
        BrowserSettings.USER_AGENT,
        HttpLogin.in(plan.saved().state()),
        plan.saved().state().forPlaywright(),
        SessionStorage.scripts(plan.saved().state()),
        browser.maxTabs(),
        new Timeouts(browser.actionTimeout().toMillis(), browser.navigationTimeout().toMillis()),
        profile.display(),
        plan.siteOrigins(),
        reach.name().toLowerCase(Locale.ROOT));
  }
}
