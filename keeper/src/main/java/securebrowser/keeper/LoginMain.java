package securebrowser.keeper;

import securebrowser.signin.Attempt;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import securebrowser.common.Arguments;
import securebrowser.common.Failure;
import securebrowser.common.SiteName;
import securebrowser.common.config.Config;
import securebrowser.common.config.Layout;
import securebrowser.common.os.Subprocess;

/** {@code bin/login}: what a caller may ask of the helper without a password. */
public final class LoginMain {
  static final int MAX_CODE_WAIT = 900;
  private static final String USAGE =
      "login SITE [--check-secrets | --logout | --code-wait SECONDS] | --code [--site SITE] | --sites | --profiles | --status | --log LINES";

  /** An entry point's work; it returns the exit status. */
  interface Entry {
    int run(Layout layout, Audit audit) throws IOException, InterruptedException;
  }

  private LoginMain() {}

  public static void main(String[] words) {
    exitWith((layout, audit) -> run(new Arguments(words, USAGE), layout, audit));
  }

  static void exitWith(Entry entry) {
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(() -> ProcessHandle.current().children().forEach(Subprocess::kill)));
    int status;
    try {
      Layout layout = Layout.installed();
      status =
          entry.run(
              layout,
              new Audit(
                  layout.agentHome(),
                  Clock.systemUTC(),
                  Json.object().put("caller", System.getProperty("securebrowser.caller", ""))));
    } catch (IOException | InterruptedException | RuntimeException e) {
      System.err.println("secure-browser: " + Failure.describe(e));
      status = e instanceof Arguments.Wrong ? 2 : 1;
    }
    System.exit(status);
  }

  private static int run(Arguments arguments, Layout layout, Audit audit) throws IOException {
    if (arguments.flag("--headed") || arguments.flag("--human")) {
      throw new Arguments.Wrong(
          "showing the browser needs real sudo; run: sudo secure-browser login SITE --human");
    }
    if (arguments.flag("--code")) {
      Optional<SiteName> site = arguments.option("--site", SiteName::new);
      arguments.end();
      System.out.println("code passed to the login of " + CodeBox.supply(layout, site, System.in));
      return 0;
    }
    Reports reports = new Reports(new Config(layout));
    Optional<Json> report =
        arguments.flag("--sites")
            ? Optional.of(reports.sites(Optional.empty()))
            : arguments.flag("--profiles")
                ? Optional.of(reports.profiles())
                : arguments.flag("--status")
                    ? Optional.of(reports.status())
                    : arguments
                        .number("--log", 100_000)
                        .map(lines -> Json.array(audit.tail(lines)));
    if (report.isPresent()) {
      arguments.end();
      System.out.println(report.get());
      return 0;
    }
    boolean check = arguments.flag("--check-secrets");
    boolean logout = !check && arguments.flag("--logout");
    Optional<Duration> codeWait =
        arguments.number("--code-wait", MAX_CODE_WAIT).map(Duration::ofSeconds);
    Attempt login = new Attempt(layout, arguments.word(SiteName::new), audit);
    arguments.end();
    return check
        ? login.checkSecrets()
        : logout ? login.logout() : login.run(new Attempt.Mode(codeWait, false, Map.of()));
  }
}
