package securebrowser.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;
import securebrowser.admin.AdminMain;
import securebrowser.common.Text;
import securebrowser.e2e.rig.Machine;
import securebrowser.e2e.rig.Run;

/** What runs as root, and the keeper's side of its commands. */
class AdminTest {
  private final Machine machine = Machine.shared();

  @Test
  void rootsCommandsStartWithoutTheCallersCode() {
    for (String command : AdminMain.tree().getSubcommands().keySet()) {
      String words =
          switch (command) {
            case "login" -> "login nowhere --teach";
            case "connect" -> "connect claude --managed --dry-run";
            case "profile" -> "profile rm --help";
            default -> command + " --help";
          };
      assertThat(javaLineOf(words))
          .as(command)
          .contains("admin.AdminMain")
          .doesNotContain("secure-browser.jar", "rules.jar", "mcp.jar");
    }
    assertThat(javaLineOf("profile ls --help")).contains("cli.Main", "secure-browser.jar");
  }

  @Test
  @ResourceLock(Machine.BACK_OFF)
  void pipedPasswordNeverEntersRootsMemory() {
    String site = "s" + Text.randomHex(4);
    String password = "pw-" + Text.randomHex(12);
    machine.root("cat >/root/" + site + ".py", Machine.resource("search-root.py")).ok();

    assertThat(
            machine
                .root(
                    "python3 /root/%1$s.py %1$s %2$s".formatted(site, machine.profile("{}")),
                    password)
                .ok())
        .isEqualTo("site name: found\npassword: not found");
    assertThat(
            machine
                .root("cd ~pwagent/.local-secrets; cat %1$s.username %1$s.password".formatted(site))
                .ok())
        .isEqualTo("ann" + password);
    machine.root("secure-browser site rm " + site).ok();
  }

  @Test
  @ResourceLock(Machine.BACK_OFF)
  void typedSecretIsStoredAndNotShown() {
    String name = "s" + Text.randomHex(4);
    String secret = "pw-" + Text.randomHex(12);
    String screen = "/root/" + name + ".screen";
    String type =
        "{ until grep -qs 'Value of' %1$s; do sleep 0.1; done; cat; until grep -qs echo %1$s; do sleep 0.1; done; }"
            .formatted(screen);
    machine
        .root(
            type
                + " | script -qec 'secure-browser secret set "
                + name
                + "; stty -a' /dev/null >"
                + screen,
            secret + "\n")
        .ok();

    assertThat(machine.root("cat " + screen).ok())
        .contains("Stored local:" + name, " echo ")
        .doesNotContain(secret);
    assertThat(machine.root("cat ~pwagent/.local-secrets/" + name).ok()).isEqualTo(secret);
  }

  @Test
  void emptyPasswordChangesNothing() {
    String site = "s" + Text.randomHex(4);
    assertThat(
            machine
                .root(
                    "secure-browser site add " + site + " --url https://" + site + ".test --local",
                    "y\nann\n\n")
                .failed(1))
        .endsWith("secure-browser: a secret is 1 to 65536 bytes long; nothing was changed\n");
    assertThat(machine.root("secure-browser secret ls; secure-browser sites").ok())
        .doesNotContain(site);
  }

  @Test
  @ResourceLock(Machine.BACK_OFF)
  void whatWasStoredBeforeARefusalIsLogged() {
    String site = "s" + Text.randomHex(4);
    String add =
        "printf 'y\\n\\377\\377\\nword\\n' | secure-browser site add %1$s --url https://%1$s.test --local";
    assertThat(machine.root(add.formatted(site)).failed(1)).contains("not valid text");
    assertThat(machine.root("grep " + site + " ~pwagent/audit.log").ok())
        .contains("stored the secret local:" + site + ".password")
        .doesNotContain(".username");
  }

  @Test
  void siteNamedAsABuiltInProfileIsLoggedAsAdded() {
    String profile = machine.profile("{}");
    machine
        .root(
            "secure-browser site add anonymous --url https://"
                + profile
                + ".test --human -y --profile "
                + profile
                + "; secure-browser site rm anonymous")
        .ok();
    assertThat(machine.root("secure-browser log --site anonymous").ok())
        .contains("added the site anonymous");
  }

  /** A link to nothing is listed and cannot be read, as is a note that a login has just removed. */
  @Test
  void sitesAreListedWhileALoginSucceeds() {
    String note = "~pwagent/failures/s" + Text.randomHex(4) + ".json";
    machine.dev("secure-browser sites").ok();
    machine.root("ln -s gone " + note).ok();
    Run listed = machine.dev("secure-browser sites");
    machine.root("rm " + note).ok();
    assertThat(listed.status()).as(listed.err()).isZero();
  }

  @Test
  void watchdogKillsOnlyAKeeperThatOutlastsIt() {
    String run =
        "sleep 600 & keeper=$!; "
            + Machine.INSTALL
            + "/bin/watchdog %s $keeper <%s; kill $keeper; wait $keeper; echo $?";
    assertThat(machine.dev(run.formatted("0.1", "/dev/zero >/dev/null")).ok()).isEqualTo("137");
    assertThat(machine.dev(run.formatted("600", "/dev/null")).ok()).isEqualTo("143");
  }

  private String javaLineOf(String words) {
    return machine
        .root(
            "sh -x " + Machine.INSTALL + "/bin/secure-browser " + words + " 2>&1 | grep -e ' -cp '")
        .ok();
  }
}
