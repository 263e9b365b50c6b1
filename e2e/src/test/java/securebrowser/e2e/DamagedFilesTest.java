package securebrowser.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;

/** Each stored file, empty and cut in half. Nothing may overwrite it, or crash on it. */
@Tag("long")
class DamagedFilesTest {
  private static final String ROOTS = Machine.INSTALL + "/";
  private static final String HOME = Machine.SECRETS_HOME + "/";
  private static final String DEV = "runuser -u dev -- ";
  private static final String CLI = DEV + "secure-browser ";
  private static final String DAMAGED = "FILE is damaged; ";

  @AutoClose private final Machine machine = Machine.installed();
  private final App app = new App();
  private final String profile = machine.profile("{'read_only': true}");
  private final String site = machine.site(profile, app, "");
  private final SoftAssertions softly = new SoftAssertions();

  @BeforeEach
  void signIn() {
    machine.login(site).ok();
  }

  @AfterEach
  void loginIsKept() {
    try (app) {
      softly.assertAll();
      assertThat(machine.login(site).ok()).endsWith("reused");
      machine.requireNothingLeft();
    }
  }

  @Test
  void settings() {
    String gate = DEV + Machine.GATE + " --profile " + profile + " </dev/null";
    machine.setting("config.json", "{\"idle_seconds\": 1800}");
    machine.setting(
        "flows.d/cut.json", "{\"description\": \"\", \"steps\": [{\"action\": \"title\"}]}");
    cut(ROOTS + "config.json", gate, "FILE");
    cut(ROOTS + "profiles.d/" + profile + ".json", gate, "FILE");
    cut(ROOTS + "sites.d/" + site + ".json", CLI + "login " + site, "FAILED .*FILE");
    cut(ROOTS + "flows.d/cut.json", CLI + "run cut", "FILE");
    cut(ROOTS + "install.env", CLI + "sites", DAMAGED);
    cut(ROOTS + "install.env", gate, DAMAGED);
    machine.setting("hooks/mode", "enforce\n");
    cut(ROOTS + "hooks/mode", CLI + "guard", "warn", "FILE must hold");
    machine.root("rm " + ROOTS + "flows.d/cut.json; secure-browser guard warn").ok();
  }

  @Test
  void logins() {
    String other = machine.site(machine.profile("{}"), app, "");
    for (String name : List.of("storage-state.json", "sessions.json", "overlay.json")) {
      String file = HOME + ".browser-profiles/" + profile + "/" + name;
      cut(file, CLI + "login " + site, "FAILED .*" + DAMAGED);
      cut(file, CLI + "page --profile " + profile + " content " + app.origin(), DAMAGED);
      cut(
          file,
          CLI + "sites",
          "(?s)(?=.*" + site + " +broken [^\\n]*" + DAMAGED + ").*" + other + " [^\\n]*signed out");
    }
  }

  @Test
  void logoutTakesEffect_thoughAnotherProfileIsDamaged() {
    String damaged = HOME + ".browser-profile/sessions.json";
    machine.root("runuser -u pwagent -- mkdir -p -m 700 " + HOME + ".browser-profile").ok();
    store(".browser-profile/sessions.json", "{");
    softly
        .assertThat(machine.dev("secure-browser logout " + site).out())
        .contains("no browser can use the session", damaged);
    machine.root("rm " + damaged).ok();
    assertThat(machine.login(site).ok()).endsWith("session saved");
  }

  @Test
  void secretsAndNotes() {
    String vaulted =
        machine.site(
            profile,
            app,
            "'secrets': {'username': 'op://Vault/None/username', 'password': 'op://Vault/None/password'}");
    String check = CLI + "login --check-secrets ";
    cut(
        HOME + ".config/op/service-token",
        check + vaulted,
        "token missing",
        "rejected the service-account token");
    // Half a password is a password.
    cut(HOME + ".local-secrets/" + site + ".user", check + site, "empty value at", "OK ");
    cut(HOME + "attempts/" + site + ".json", CLI + "login " + site, DAMAGED);
    cut(
        HOME + "fingerprints/" + site + ".json",
        ask("gate " + profile, "is-password \"x\""),
        DAMAGED);

    String coded =
        machine.site(
            profile,
            app,
            "'secrets': {'username': 'local:NAME.user', 'password': 'local:NAME.password', 'totp': 'local:seed'}");
    machine.secret("seed", "otpauth://totp/x?secret=JBSWY3DPEHPK3PXP&period=1");
    String code = ask("sign-in " + coded, "begin {}", "code {}");
    cut(
        machine.root(code + " >/dev/null; ls -t " + HOME + "codes/*-* | head -1").ok(),
        code,
        DAMAGED);
    store("passkeys/" + coded + ".json", "{\"version\": 1, \"passkeys\": []}");
    cut(
        HOME + "passkeys/" + coded + ".json",
        ask("sign-in " + coded, "begin {}", "passkeys {}"),
        DAMAGED);

    machine.login(vaulted).failed(1);
    cut(HOME + "failures/" + vaulted + ".json", CLI + "sites | grep ^" + vaulted, "signed out");
    // A damaged line names no caller, so only root is shown it.
    cut(HOME + "audit.log", "secure-browser log -n 1", "is empty", "damaged line");
    String recording = "/home/dev/.local/state/secure-browser/recordings/cut.json";
    machine.dev("echo '[{\"action\": \"title\"}]' | secure-browser run - --record cut").ok();
    cut(recording, CLI + "network show cut", DAMAGED);
  }

  private void cut(String file, String command, String expected) {
    cut(file, command, expected, expected);
  }

  /** The command runs as root. What it must print are patterns, in which FILE is the file. */
  private void cut(String file, String command, String ifEmpty, String ifHalf) {
    for (boolean empty : List.of(true, false)) {
      String printed =
          machine
              .root(
                  """
          file=%s; cp $file /root/whole; truncate -s %s $file; cp $file /root/cut
          %s 2>&1
          cmp -s $file /root/cut || echo OVERWRITTEN; cat /root/whole >$file
          """
                      .formatted(file, empty ? "0" : "$(($(stat -c %s $file) / 2))", command))
              .ok();
      softly
          .assertThat(printed)
          .as("%s, %s", file, empty ? "empty" : "half")
          .containsPattern(
              (empty ? ifEmpty : ifHalf)
                  .replace("FILE", Pattern.quote(file.substring(file.lastIndexOf('/') + 1))))
          .doesNotContain("Exception", "OVERWRITTEN", app.password, app.session);
    }
  }

  private void store(String file, String content) {
    machine.root("runuser -u pwagent -- tee " + HOME + file, content).ok();
  }

  /** A command with which root takes the place of a keeper's child. */
  private static String ask(String child, String... requests) {
    return "printf '%s\\n' '"
        + String.join("' '", requests)
        + "' | "
        + ROOTS
        + "bin/person stand-in "
        + child;
  }
}
