package securebrowser.keeper;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import securebrowser.common.Failure;
import securebrowser.common.SafeFiles;
import securebrowser.common.SiteName;
import securebrowser.common.Text;

/** What a failed login leaves for the one who looks into it. */
record Evidence(Install install, SiteName site) {
  private static final long MAX_LOG_BYTES = 1 << 20;
  private static final int MAX_TRACE = 200;

  /** Saves a picture unread, and returns the words that say where. */
  String picture(String base64, boolean mayShowASecret) throws InterruptedException {
    try {
      byte[] png = Base64.getDecoder().decode(base64);
      if (mayShowASecret) {
        SafeFiles.replace(privatePicture(), png, SafeFiles.PRIVATE);
        return " (screenshot, for root: " + privatePicture() + ")";
      }
      return " (screenshot: "
          + Child.askGate(install, png, "deliver", "login-" + site + ".png")
          + ")";
    } catch (IOException | IllegalArgumentException | Failure e) {
      return "";
    }
  }

  Path privatePicture() {
    return install.home().resolve("login-" + site + ".png");
  }

  /** Logs a fault of ours by its types and code positions. A message could quote what was typed. */
  void log(List<String> trace) {
    if (trace.isEmpty()) {
      return;
    }
    String entry =
        trace.stream()
            .limit(MAX_TRACE)
            .map(line -> Text.oneLine(line, 300))
            .collect(joining("\n", Instant.now() + " " + site + "\n", "\n"));
    try (FileChannel log = SafeFiles.openPrivate(install.home().resolve("login-errors.log"))) {
      log.truncate(log.size() > MAX_LOG_BYTES ? 0 : log.size());
      log.write(UTF_8.encode(entry), log.size());
    } catch (IOException e) {
      System.err.println("cannot write login-errors.log; check the free disk space");
    }
  }
}
