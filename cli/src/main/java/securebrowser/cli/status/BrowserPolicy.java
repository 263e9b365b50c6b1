package securebrowser.cli.status;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import securebrowser.common.Failure;
import securebrowser.common.TrustedFiles;

/** The machine's managed policies, which bind our browsers too. */
final class BrowserPolicy {
  // Not parsed, since Chromium's JSON may have comments and trailing commas.
  private static final Pattern NO_DEBUGGING =
      Pattern.compile("\"RemoteDebuggingAllowed\"\\s*:\\s*false");

  private BrowserPolicy() {}

  /** The files that forbid the pipe through which Playwright drives a browser. */
  static List<File> againstDebugging() {
    return Stream.of("/etc/chromium", "/etc/opt/chrome", "/etc/opt/chrome_for_testing")
        .flatMap(base -> Stream.ofNullable(new File(base, "policies/managed").listFiles()))
        .flatMap(Stream::of)
        .filter(BrowserPolicy::forbidsDebugging)
        .sorted()
        .toList();
  }

  private static boolean forbidsDebugging(File file) {
    try {
      byte[] policy = TrustedFiles.readCapped(file.toPath(), TrustedFiles.MAX_BYTES);
      return NO_DEBUGGING.matcher(new String(policy, UTF_8)).find();
    } catch (IOException | Failure unreadable) {
      return false;
    }
  }
}
