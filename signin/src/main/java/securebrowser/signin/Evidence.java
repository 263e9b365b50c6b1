package securebrowser.signin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import securebrowser.common.Origin;
import securebrowser.common.SiteName;
import securebrowser.common.config.Layout;
import securebrowser.gate.exchange.Exchange;
import securebrowser.common.os.SafeFiles;
import securebrowser.signin.page.Window;

/** What a failed login leaves for the one who looks into it. */
record Evidence(Layout layout, SiteName site) {
  private static final long MAX_LOG_BYTES = 1 << 20;

  /** Saves a picture of the page, and returns the words that say where. */
  String screenshot(Window window, boolean mayShowSecret) {
    try {
      if (Origin.ofUrl(window.page().url()).isEmpty()) {
        return "";
      }
      byte[] picture =
          window
              .page()
              .screenshot(
                  new Page.ScreenshotOptions()
                      .setMask(
                          mayShowSecret
                              ? List.of()
                              : window.page().frames().stream()
                                  .map(frame -> frame.locator("input:not([type=submit]), textarea"))
                                  .toList())
                      .setMaskColor("#888"));
      String name = "login-" + site + ".png";
      if (!mayShowSecret) {
        return " (screenshot: "
            + new Exchange(layout.exchange(), Optional.empty())
                .create(name, out -> out.write(picture))
            + ")";
      }
      SafeFiles.replace(layout.agentHome().resolve(name), picture, SafeFiles.PRIVATE);
      return " (screenshot, for root: " + layout.agentHome().resolve(name) + ")";
    } catch (IOException | PlaywrightException e) {
      return "";
    }
  }

  /** Logs types and code positions only: a message could quote what was typed. */
  void log(Throwable problem) {
    StringBuilder entry = new StringBuilder(Instant.now() + " " + site + "\n");
    for (Throwable cause = problem; cause != null; cause = cause.getCause()) {
      entry.append(cause.getClass().getName()).append('\n');
      Stream.of(cause.getStackTrace())
          .forEach(frame -> entry.append("  at ").append(frame).append('\n'));
    }
    try (FileChannel log = SafeFiles.openPrivate(layout.agentHome().resolve("login-errors.log"))) {
      log.truncate(log.size() > MAX_LOG_BYTES ? 0 : log.size());
      log.write(UTF_8.encode(entry.toString()), log.size());
    } catch (IOException e) {
      System.err.println("cannot write login-errors.log; check the free disk space");
    }
  }
}
