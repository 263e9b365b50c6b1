package securebrowser.gate.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import securebrowser.common.Failure;
import securebrowser.common.SafeFiles;
import securebrowser.common.Subprocess;
import securebrowser.common.Text;

/** Finds the build of WebKit that fits our Playwright. No system's own WebKit can be driven. */
final class PlaywrightWebkit {
  private PlaywrightWebkit() {}

  /** {@code builds} is where the caller's Playwright keeps the browsers that it has downloaded. */
  static Path find(Path install, Path builds) {
    Path program = SafeFiles.orFail("ask Playwright for WebKit", () -> expected(install, builds));
    if (!Files.isRegularFile(program)) {
      throw new Failure(
          "Playwright's WebKit is not installed in %s; get it, as this user, with: %s install --with-deps webkit"
              .formatted(
                  Text.oneLine(builds.toString(), 300),
                  install.resolve("driver/node") + " " + install.resolve("driver/package/cli.js")));
    }
    return program;
  }

  // The name of the build depends on Playwright's version and on the system.
  private static Path expected(Path install, Path builds) throws IOException {
    Process node =
        Subprocess.builder(
                List.of(install + "/driver/node", install + "/server/webkit.js"),
                Map.of("PLAYWRIGHT_BROWSERS_PATH", builds.toString()))
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    return Path.of(new String(node.getInputStream().readAllBytes(), UTF_8).strip());
  }
}
