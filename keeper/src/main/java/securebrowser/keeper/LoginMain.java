package securebrowser.keeper;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import securebrowser.common.Arguments;
import securebrowser.common.SiteName;
import securebrowser.common.config.Config;
import securebrowser.common.config.Layout;

/** {@code bin/login}: what a caller may ask of the keeper without a password. */
public final class LoginMain {
  private static final int MAX_CODE_WAIT = 900;
  private static final String USAGE =
      "login SITE [--check-secrets | --logout | --code-wait SECONDS] | --code [--site SITE] | --sites | --profiles | --status | --log LINES";

  private record Status(boolean token) {}

  private LoginMain() {}

  public static void main(String[] words) {
    EntryPoint.run((config, audit) -> run(new Arguments(words, USAGE), config, audit));
  }

  static Optional<Duration> codeWait(Arguments arguments) {
    return arguments.number("--code-wait", MAX_CODE_WAIT).map(Duration::ofSeconds);
  }

  private static int run(Arguments arguments, Config config, Audit audit)
      throws IOException, InterruptedException {
    Layout layout = config.layout();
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
    if (arguments.only("--sites")) {
      return EntryPoint.print(SiteList.of(config, Optional.empty(), Clock.systemUTC()));
    }
    if (arguments.only("--status")) {
      return EntryPoint.print(new Status(Files.exists(layout.tokenFile())));
    }
    if (arguments.only("--profiles")) {
      System.out.println(Child.askGate(layout, new byte[0], "profiles"));
      return 0;
    }
    Optional<Integer> lines = arguments.number("--log", 100_000);
    if (lines.isPresent()) {
      arguments.end();
      return EntryPoint.print(audit.tail(lines.get()));
    }
    boolean check = arguments.flag("--check-secrets");
    boolean logout = !check && arguments.flag("--logout");
    Optional<Duration> codeWait = codeWait(arguments);
    Login login = new Login(config, arguments.word(SiteName::new), audit);
    arguments.end();
    return check
        ? login.checkSecrets()
        : logout ? login.logout() : login.signIn(Login.Mode.unattended(codeWait));
  }
}
