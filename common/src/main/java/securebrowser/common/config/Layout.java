package securebrowser.common.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import securebrowser.common.Failure;
import securebrowser.common.os.TrustedFiles;

/** The users and places of one install, as the installer recorded them in {@code install.env}. */
public record Layout(
    Path install,
    String agentUser,
    String browserUser,
    String group,
    Path exchange,
    Path agentHome,
    String browser,
    boolean sandbox) {

  /** The install whose launcher started this JVM. */
  public static Layout installed() {
    return of(Path.of(System.getProperty("securebrowser.install", "/opt/secure-browser")));
  }

  public static Layout of(Path install) {
    byte[] file =
        TrustedFiles.read(install.resolve("install.env"))
            .orElseThrow(
                () -> new Failure("not installed in " + install + "; run: sudo setup/install.sh"));
    Map<String, String> values = new HashMap<>();
    for (String line : new String(file, UTF_8).split("\n", -1)) {
      int equals = line.indexOf('=');
      if (equals > 0) {
        values.put(line.substring(0, equals), line.substring(equals + 1));
      }
    }
    return new Layout(
        install,
        required(values, "AGENT_USER"),
        required(values, "BROWSER_USER"),
        required(values, "GROUP"),
        Path.of(required(values, "EXCHANGE")),
        Path.of(required(values, "AGENT_HOME")),
        values.getOrDefault("BROWSER", ""),
        !"off".equals(values.get("BROWSER_SANDBOX")));
  }

  /**
   * Applies the public overrides. For the caller's side only: privileged code has no environment.
   */
  public Layout withOverrides(Map<String, String> environment) {
    return new Layout(
        install,
        environment.getOrDefault("SECURE_BROWSER_AGENT_USER", agentUser),
        environment.getOrDefault("SECURE_BROWSER_BROWSER_USER", browserUser),
        environment.getOrDefault("SECURE_BROWSER_GROUP", group),
        Path.of(environment.getOrDefault("SECURE_BROWSER_EXCHANGE", exchange.toString())),
        agentHome,
        browser,
        sandbox);
  }

  public Path launcher(String name) {
    return install.resolve("bin").resolve(name);
  }

  public Path sites() {
    return install.resolve("sites.d");
  }

  public Path profiles() {
    return install.resolve("profiles.d");
  }

  public Path tokenFile() {
    return agentHome.resolve(".config/op/service-token");
  }

  /** The secrets user's place for locks and sockets. */
  public Path run() {
    return agentHome.resolve("run");
  }

  private static String required(Map<String, String> values, String key) {
    String value = values.get(key);
    if (value == null) {
      throw new Failure("install.env lacks " + key + "; run the installer again");
    }
    return value;
  }
}
