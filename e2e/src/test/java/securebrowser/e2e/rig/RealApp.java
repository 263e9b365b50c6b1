package securebrowser.e2e.rig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import securebrowser.common.Text;
import securebrowser.config.Urls;

/** A real third-party application, started through e2e/real-apps. */
public final class RealApp implements AutoCloseable {
  private static final int LACKS_A_PROGRAM = 3;

  public final String password;
  public final int port;
  public final String origin;
  public final JsonNode info;
  private final HeldPort held;
  private Process process;
  private final Path state;

  public RealApp(String name) throws IOException {
    this("real-apps", name, "Pw-" + Text.randomHex(8), Map.of());
  }

  /** Keycloak, or an application behind it. They have a launcher of their own. */
  public static RealApp ofKeycloak(String name, String password, Map<String, String> more)
      throws IOException {
    return new RealApp("keycloak-app", name, password, more);
  }

  private RealApp(String script, String name, String password, Map<String, String> more)
      throws IOException {
    assumeTrue(System.getProperty("user.name").equals("root"), "installing needs root");
    String launcher = Machine.PROJECT + "/e2e/" + script;
    Run installed = Run.of(List.of(launcher, "install", name), "");
    assumeTrue(installed.status() != LACKS_A_PROGRAM, installed.out());
    installed.ok();
    this.password = password;
    held = new HeldPort();
    port = held.number();
    info = Run.of(List.of(launcher, "info", name, "" + port), "").json();
    origin = Urls.originOf(info.get("login_url").asText()).orElseThrow().toString();
    state =
        Files.createTempDirectory(
            "real-app",
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwxr-xr-x")));
    ProcessBuilder builder =
        new ProcessBuilder(launcher, "start", name, "" + port, state + "/state")
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD);
    builder.environment().put("APP_PASSWORD", password);
    builder.environment().putAll(more);
    process = builder.start();
    awaitReady(name);
  }

  /** Ends the program, runs it once with other arguments, and starts it again as it was. */
  public void restartAfter(String arguments) throws IOException {
    Path proc = Path.of("/proc/" + process.pid());
    String program = Files.readSymbolicLink(proc.resolve("exe")).toString();
    List<String> own = List.of(process.info().arguments().orElseThrow());
    ProcessBuilder builder =
        new ProcessBuilder()
            .directory(directory().toFile())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD);
    for (String variable : Files.readString(proc.resolve("environ")).split("\0(?=.)", -1)) {
      builder
          .environment()
          .put(variable.split("=", 2)[0], variable.split("=", 2)[1].replace("\0", ""));
    }
    Run.kill(process);
    process.onExit().join();
    assertThat(
            builder
                .command((program + " " + arguments).split(" "))
                .start()
                .onExit()
                .join()
                .exitValue())
        .isZero();
    process = builder.command(Stream.concat(Stream.of(program), own.stream()).toList()).start();
    awaitReady(program);
  }

  public Path directory() {
    return state.resolve("state");
  }

  private void awaitReady(String name) throws IOException {
    Run ready =
        Run.of(
            List.of(
                "curl",
                "-fksL",
                "--noproxy",
                "*",
                "-o",
                "/dev/null",
                "--retry",
                "300",
                "--retry-delay",
                "1",
                "--retry-all-errors",
                info.get("login_url").asText()),
            "");
    if (ready.status() != 0) {
      close();
      throw new AssertionError(name + " does not start");
    }
  }

  /** A file that the application has written. */
  public String file(String name) {
    try {
      return Files.readString(directory().resolve(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void edit(String name, String text, String replacement) throws IOException {
    Files.writeString(state.resolve("state").resolve(name), file(name).replace(text, replacement));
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
    held.close();
    Run.of(List.of("rm", "-rf", state.toString()), "").ok();
  }
}
