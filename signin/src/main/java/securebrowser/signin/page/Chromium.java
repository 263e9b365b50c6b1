package securebrowser.signin.page;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.PlaywrightException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import securebrowser.browser.BrowserSettings;
import securebrowser.common.config.Config;
import securebrowser.common.config.Layout;
import securebrowser.browser.Profile;
import securebrowser.common.config.Site;
import securebrowser.common.json.Json;
import securebrowser.relay.Dialer;
import securebrowser.relay.Relay;
import securebrowser.relay.NetworkPolicy;
import securebrowser.common.os.SafeFiles;
import securebrowser.common.os.Subprocess;
import securebrowser.common.state.BrowserState;
import securebrowser.keeper.store.SecretStore;

/** The helper's own browser, behind the same network rules and settings as the agent's. */
public final class Chromium implements AutoCloseable {
  private final Path scratch;
  private final Relay egress;
  private final Browser browser;
  private final Json options;
  private final BrowserSettings settings;

  /** {@code display} holds the X variables of a person's visible window; it is empty otherwise. */
  public Chromium(Config config, Site site, SecretStore store, Map<String, String> display)
      throws IOException {
    Layout layout = config.layout();
    Profile profile = config.profile(site.profile());
    settings = profile.browser();
    options = settings.contextOptions(layout);
    Path executable = settings.executableIn(layout);
    egress =
        new Relay(
            NetworkPolicy.forLogin(site, config.sites().of(site.profile())),
            new Dialer(profile, store::read),
            layout.agentUser());
    Map<String, String> environment = new HashMap<>(display);
    scratch = newScratch(layout);
    environment.putAll(
        Map.of(
            "PATH",
            Subprocess.SYSTEM_PATH,
            "HOME",
            scratch.toString(),
            "TMPDIR",
            scratch.toString()));
    // A caller can signal the sudo above us, and on SIGUSR1 Node would open a debugger.
    environment.put("NODE_OPTIONS", "--disable-sigusr1");
    try {
      browser =
          Playwright.create(new Playwright.CreateOptions().setEnv(environment))
              .chromium()
              .launch(
                  new BrowserType.LaunchOptions()
                      .setExecutablePath(executable)
                      .setChromiumSandbox(layout.sandbox())
                      .setHeadless(display.isEmpty())
                      .setArgs(
                          Stream.concat(
                                  egress.chromiumFlags().stream(),
                                  Stream.of(BrowserSettings.FEATURES_OFF))
                              .toList())
                      .setEnv(environment));
    } catch (PlaywrightException e) {
      throw BrowserSettings.startFailure(String.valueOf(e.getMessage()));
    }
  }

  /** A new context that holds {@code state} and nothing else. */
  public Window open(BrowserState state) {
    Browser.NewContextOptions wanted =
        new Browser.NewContextOptions()
            .setStorageState(state.toPlaywright().toString())
            .setAcceptDownloads(false)
            .setIsMobile(options.get("isMobile").isTrue())
            .setHasTouch(options.get("hasTouch").isTrue())
            .setDeviceScaleFactor(options.get("deviceScaleFactor").asDouble(1))
            .setViewportSize(
                (int) options.get("viewport").get("width").asLong(1280),
                (int) options.get("viewport").get("height").asLong(720));
    Map<String, Consumer<String>> texts =
        Map.of(
            "userAgent",
            wanted::setUserAgent,
            "locale",
            wanted::setLocale,
            "timezoneId",
            wanted::setTimezoneId);
    texts.forEach(
        (key, setter) -> {
          if (options.has(key)) {
            setter.accept(options.get(key).asString());
          }
        });
    BrowserContext context = browser.newContext(wanted);
    context.setDefaultTimeout((double) settings.actionTimeout().toMillis());
    context.setDefaultNavigationTimeout((double) settings.navigationTimeout().toMillis());
    state.sessionStorageScripts().values().forEach(context::addInitScript);
    return new Window(context);
  }

  /** Nothing in the browser is worth an orderly exit, which would take a third of a second. */
  @Override
  public void close() {
    egress.close();
    ProcessHandle.current().children().forEach(Subprocess::kill);
    discard(scratch);
  }

  /** A private directory named after this process. Those of helpers that were killed go first. */
  private static Path newScratch(Layout layout) throws IOException {
    Path parent = SafeFiles.privateDirectory(layout.run().resolve("tmp"));
    try (Stream<Path> others = Files.list(parent)) {
      others
          .filter(other -> !Files.exists(Path.of("/proc").resolve(other.getFileName())))
          .forEach(Chromium::discard);
    }
    return SafeFiles.privateDirectory(parent.resolve(Long.toString(ProcessHandle.current().pid())));
  }

  private static void discard(Path directory) {
    try {
      SafeFiles.deleteTree(directory);
    } catch (IOException stillInUse) {
      // The next login tries again.
    }
  }
}
