package securebrowser.keeper;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import securebrowser.common.Arguments;
import securebrowser.common.Failure;
import securebrowser.common.Messages.Mode;
import securebrowser.common.ProfileName;
import securebrowser.common.Records;
import securebrowser.common.SavedLogins;
import securebrowser.common.SiteName;
import securebrowser.common.TrustedFiles;

/** The keeper's entry point. The first word is the launcher's, and the rest are the caller's. */
public final class KeeperMain {
  private static final String LOGIN =
      "login SITE [--check-secrets | --logout | --code-wait SECONDS] [--explain] | --code [--site SITE] | --sites | --profiles | --status";
  private static final String PERSON =
      "secure-browser login SITE [--human | --headed] [--passkey] [--reset] [--code-wait SECONDS] [--explain] | watch | approve";

  private KeeperMain() {}

  public static void main(String[] words) {
    Install install = Install.fromLauncher();
    Audit audit = new Audit(install.home(), Map.of("caller", install.caller()));
    String[] rest = Arrays.copyOfRange(words, 1, words.length);
    try {
      System.exit(
          switch (words[0]) {
            case "login" -> login(new Arguments(rest, LOGIN), install, audit);
            case "gate" -> gate(new Arguments(rest, "mcp-server [--profile NAME]"), install, audit);
            case "person" -> new PersonCommands(new Arguments(rest, PERSON), install, audit).run();
            default -> 2;
          });
    } catch (IOException | InterruptedException | RuntimeException | OutOfMemoryError e) {
      System.err.println("secure-browser: " + Failure.describe(e));
      System.exit(e instanceof Arguments.Wrong ? 2 : 1);
    }
  }

  /** Prints a report as one line of JSON, and returns the status for success. */
  static int print(Object report) {
    System.out.println(new String(Records.bytes(report), UTF_8));
    return 0;
  }

  private static int gate(Arguments arguments, Install install, Audit audit)
      throws IOException, InterruptedException {
    ProfileName profile =
        new Settings(install).choose(arguments.option("--profile", ProfileName::new));
    Audit ofSession = audit.with("session", Install.given("session"));
    return new GateService(install, profile, ofSession).conversation().serve(System.in, System.out);
  }

  private static int login(Arguments arguments, Install install, Audit audit)
      throws IOException, InterruptedException {
    if (arguments.flag("--headed") || arguments.flag("--human")) {
      throw new Arguments.Wrong(
          "showing the browser needs real sudo; run: sudo secure-browser login SITE --human");
    }
    if (arguments.flag("--sites")) {
      arguments.end();
      System.out.println(Child.askGate(install, overview(install), "sites"));
      return 0;
    }
    boolean check = arguments.flag("--check-secrets");
    boolean logout = !check && arguments.flag("--logout");
    Mode mode = Mode.unattended(Login.codeWait(arguments), arguments.flag("--explain"));
    boolean renew = arguments.flag("--renew");
    Login login = new Login(install, arguments.word(SiteName::new), audit);
    arguments.end();
    return check ? login.checkSecrets() : logout ? login.logout() : login.signIn(mode, renew);
  }

  /** What the gate user makes the list of sites from. The logins have no value in them. */
  private static byte[] overview(Install install) throws IOException {
    Map<ProfileName, SavedLogins> logins = new HashMap<>();
    Map<ProfileName, String> damaged = new HashMap<>();
    for (ProfileName name : LoginFiles.profiles(install)) {
      try {
        logins.put(name, LoginFiles.of(install, name).load().blank());
      } catch (Failure e) {
        damaged.put(name, Failure.describe(e));
      }
    }
    Map<String, byte[]> failures = new HashMap<>();
    for (String site : TrustedFiles.jsonNamesIn(install.directory("failures"))) {
      failures.put(site, Files.readAllBytes(install.stored("failures", new SiteName(site))));
    }
    Set<String> passkeys = TrustedFiles.jsonNamesIn(install.directory("passkeys"));
    return Records.bytes(
        Map.of("logins", logins, "damaged", damaged, "failures", failures, "passkeys", passkeys));
  }
}
