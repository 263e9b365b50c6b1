package securebrowser.config.browser;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import securebrowser.common.Failure;
import securebrowser.common.TrustedFiles;
import securebrowser.config.Layout;
import securebrowser.config.UserJson;

/** How a profile's browser is set up, for sign-in and browsing alike: sites tie sessions to it. */
public record BrowserSettings(
    Optional<String> executable,
    Optional<ContextOptions.Size> viewport,
    Optional<String> device,
    Optional<String> userAgent,
    Optional<String> locale,
    Optional<String> timezone,
    Optional<ProxySettings> proxy,
    Duration actionTimeout,
    Duration navigationTimeout,
    Duration idle,
    int maxTabs,
    int maxSessions,
    Duration linger) {
  private static final long MIN_SCRATCH_BYTES = 8 << 20;

  /**
   * Chromium builds an address bar for every window even when headless, at more than half the cost
   * of a start. Only the last such flag counts, so this one repeats the features that Playwright
   * needs off.
   */
  private static final String FEATURES_OFF =
      "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,InitialWebUI,WebUIReloadButton,AutofillServerCommunication,"
          + "AimEnabled,AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,BlockOriginHeaderModificationOnRedirect,DestroyProfileOnBrowserClose,DialMediaRouteProvider,GlobalMediaControls,"
          + "HttpsUpgrades,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,ThirdPartyStoragePartitioning,Translate";

  /** Each of these has the browser send requests that DevTools cannot hold. */
  private static final String UNJUDGED_FEATURES =
      ",BackgroundFetch,FedCm,WebPayments,ServiceWorkerPaymentApps,Reporting,NetworkErrorLogging,Prerender2,ConversionMeasurement,DeviceBoundSessions";

  /**
   * So does a prefetch by speculation rules. It has no switch, but its queue can be given no room.
   */
  private static final String NO_PREFETCH =
      ",PrefetchSchedulerTesting:kPrefetchSchedulerTestingActiveSetSizeLimitForBase/0/kPrefetchSchedulerTestingActiveSetSizeLimitForBurst/0";

  /** Only the last such flag counts, so this one repeats the feature that Playwright needs on. */
  private static final String FEATURES_ON = "--enable-features=CDPScreenshotNewSurface";

  /** Binds each cookie to the port and scheme that set it. */
  private static final String BIND_COOKIES = ",EnablePortBoundCookies,EnableSchemeBoundCookies";

  /**
   * What Chromium calls itself in a window, where the official server runs it. Headless it would
   * give another name, and a site could tie a session to that. MAJOR stands for its version.
   */
  public static final String USER_AGENT =
      "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/MAJOR.0.0.0 Safari/537.36";

  /** What a browser starts with. One that is {@code judged} sends no request past its rules. */
  public static List<String> flags(boolean bindsCookies, boolean judged) {
    return List.of(
        FEATURES_OFF + (judged ? UNJUDGED_FEATURES : ""),
        FEATURES_ON + (bindsCookies ? BIND_COOKIES : "") + (judged ? NO_PREFETCH : ""),
        // The first as in the official server. Without the second, a page falls back to a file
        // input and a download.
        "--disable-blink-features=AutomationControlled,FileSystemAccessLocal");
  }

  /** The browser keys, which config.json and a profile share, and the file's own. */
  static List<String> keysWith(String... own) {
    List<String> keys = new ArrayList<>(List.of(own));
    keys.addAll(
        List.of(
            "executable",
            "viewport",
            "device",
            "user_agent",
            "locale",
            "timezone",
            "proxy",
            "action_timeout_seconds",
            "navigation_timeout_seconds",
            "idle_seconds",
            "max_tabs",
            "max_sessions",
            "linger_seconds"));
    return keys;
  }

  /** Takes each key from the profile if it is there, even as null, and else from the defaults. */
  static BrowserSettings parse(UserJson profile, UserJson defaults) {
    Function<String, UserJson> key = name -> profile.getOr(name, defaults);
    return new BrowserSettings(
        key.apply("executable").optional(BrowserSettings::absolute),
        viewport(key.apply("viewport").only("width", "height")),
        key.apply("device").text(),
        key.apply("user_agent").text(),
        key.apply("locale").optional(BrowserSettings::languageTag),
        key.apply("timezone").optional(BrowserSettings::zone),
        ProxySettings.parse(key.apply("proxy")),
        Duration.ofSeconds(key.apply("action_timeout_seconds").integer(1, 600, 5)),
        Duration.ofSeconds(key.apply("navigation_timeout_seconds").integer(1, 600, 30)),
        Duration.ofSeconds(key.apply("idle_seconds").integer(1, 604_800, 1800)),
        key.apply("max_tabs").integer(1, 500, 30),
        key.apply("max_sessions").integer(1, 500, 64),
        Duration.ofSeconds(key.apply("linger_seconds").integer(0, 604_800, 60)));
  }

  /** The browser to start. Only root may be able to change it. */
  public Path executableIn(Layout layout) {
    String path = executable.orElse(layout.browser());
    try {
      if (!path.isEmpty()) {
        return TrustedFiles.requireRootOwned(Path.of(path));
      }
    } catch (IOException e) {
      path = " at " + path;
    }
    throw new Failure("browser missing" + path + "; run: sudo secure-browser browser install");
  }

  /** Our own words for Playwright's message about a browser that did not start. */
  public static Failure startFailure(String message) {
    String text = message.toLowerCase(Locale.ROOT);
    if (text.contains("sandboxing failed")
        || text.contains("no usable sandbox")
        || text.contains("namespace")) {
      return new Failure(
          "the browser's sandbox cannot start; allow user namespaces (in a container, with a seccomp profile that permits them), or install again with --no-browser-sandbox");
    }
    if (new File("/tmp").getUsableSpace() < MIN_SCRATCH_BYTES) {
      return new Failure("the browser did not start; check the free disk space in /tmp");
    }
    return new Failure(
        text.contains("xserver") || text.contains("x server")
            ? "the browser cannot open the display; allow it with: xhost +si:localuser:USER, or use --human"
            : "the browser did not start; run: secure-browser status");
  }

  private static Optional<ContextOptions.Size> viewport(UserJson json) {
    return json.isPresent()
        ? Optional.of(
            new ContextOptions.Size(
                json.get("width").integer(100, 10_000, 0),
                json.get("height").integer(100, 10_000, 0)))
        : Optional.empty();
  }

  private static String absolute(String path) {
    return require(path.startsWith("/"), path, "must be an absolute path");
  }

  private static String languageTag(String written) {
    String tag = written.replace('_', '-');
    return require(
        tag.matches("[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8}){0,4}"), tag, "write it like en-GB");
  }

  private static String zone(String id) {
    return require(ZoneId.getAvailableZoneIds().contains(id), id, "write it like Europe/Paris");
  }

  private static String require(boolean valid, String value, String remedy) {
    if (!valid) {
      throw new Failure(remedy);
    }
    return value;
  }
}
