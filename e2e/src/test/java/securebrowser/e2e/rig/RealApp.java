package securebrowser.e2e.rig;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import securebrowser.common.SafeFiles;
import securebrowser.common.Text;

/**
 * A real third-party application, started through the launcher that SECURE_BROWSER_REAL_APPS names.
 */
public final class RealApp implements AutoCloseable {
  public final String password = "Pw-" + Text.randomHex(8);
  public final String origin;
  public final JsonNode info;
  private final Process process;
  private final Path state;

  public RealApp(String name) throws IOException {
    String launcher = System.getenv("SECURE_BROWSER_REAL_APPS");
    assumeTrue(launcher != null, "SECURE_BROWSER_REAL_APPS is not set");
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    origin = "http://127.0.0.1:" + port;
    info = Run.of(List.of(launcher, "info", name, "" + port), "").json();
    state =
        Files.createTempDirectory(
            "real-app",
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwxr-xr-x")));
    ProcessBuilder builder =
        new ProcessBuilder(launcher, "start", name, "" + port, state + "/state")
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD);
    builder.environment().put("APP_PASSWORD", password);
    process = builder.start();
    Machine.eventually(
        name + " starts",
        () -> {
          try (InputStream page = URI.create(info.get("login_url").asText()).toURL().openStream()) {
            return page.read() >= 0;
          } catch (IOException notYet) {
            return false;
          }
        });
  }

  /** Registers it with no selectors, and returns the site's name. */
  public String register(Machine machine, String profile) {
    return machine.site(
        profile,
        origin,
        App.USER,
        password,
        "'login_url': '" + info.get("login_url").asText() + "'");
  }

  @Override
  public void close() throws IOException {
    Run.kill(process);
    process.onExit().join();
    SafeFiles.deleteTree(state);
  }
}
