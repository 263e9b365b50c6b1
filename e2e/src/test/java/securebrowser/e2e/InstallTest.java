package securebrowser.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;
import securebrowser.e2e.rig.Run;
import securebrowser.e2e.rig.Wire;

/** Installing, upgrading and removing, each on a system that has nothing of ours. */
class InstallTest {
  private static final String NAMES =
      "export SECURE_BROWSER_AGENT_USER=keeper SECURE_BROWSER_GATE_USER=porter SECURE_BROWSER_BROWSER_USER=surfer SECURE_BROWSER_GROUP=askers SECURE_BROWSER_INSTALL=/opt/other SECURE_BROWSER_EXCHANGE=/srv/swap\n";
  private static final String SITE =
      "{\"origin\": \"https://app.example.com\", \"secrets\": {\"password\": \"op://Vault/Bank/password\"}}";

  private final Machine machine = new Machine();

  @AfterEach
  void stop() {
    machine.close();
  }

  @Test
  void fromAClone_asRootItself_withOtherNames() {
    machine
        .root(
            "mkdir /root/source; cd "
                + Machine.PROJECT
                + "; git -c safe.directory='*' ls-files -co --exclude-standard | tar --ignore-failed-read -cT - | tar -xC /root/source --no-same-owner; cd /root/source;"
                + " git init -q; git add .; git -c user.name=t -c user.email=t@localhost commit -qm t; git clone -q file:///root/source /root/clone; cat >/root/clone/sites.d/bank.json",
            SITE)
        .ok();
    Run install = machine.root(NAMES + "/root/clone/setup/install.sh --demo");
    assertThat(install.ok())
        .contains(
            "op://Vault/Bank/password may be typed on https://app.example.com",
            "signed in, session saved",
            "[masked: session value]",
            "saw neither password nor session");
    assertThat(install.err()).contains("--accept-sites");
    assertThat(
            machine
                .root(
                    "cd /opt/other; ls sites.d/*.json profiles.d /srv/swap ~keeper/.local-secrets; getent passwd | cut -d: -f1")
                .ok())
        .contains("keeper-login", "porter", "surfer")
        .doesNotContain("bank", "demo-", "pwagent", "pwlogin", "pwgate");
    assertThat(machine.root("find /opt/other ! -type l \\( ! -user root -o -perm /022 \\)").ok())
        .isEqualTo("/opt/other/hooks/guard.log");

    assertThat(machine.dev("secure-browser status").failed(1))
        .contains("sudo secure-browser grant dev");
    try (Wire openShell =
        new Wire(
            machine.asDev(
                "echo ready; read -r; echo x >f; secure-browser put f; secure-browser status >/dev/null; echo $?"))) {
      openShell.line();
      machine.root("secure-browser grant dev").ok();
      assertThat(List.of(openShell.send("").line(), openShell.line()))
          .containsExactly("/srv/swap/f", "0");
    }
    assertThat(machine.root("SUDO_USER=dev secure-browser verify").ok())
        .contains("pass")
        .doesNotContain("FAIL", "skip");
    machine.root("secure-browser grant --revoke dev").ok();
    machine.dev("secure-browser sites").failed(1);
    machine.root("/opt/other/setup/uninstall.sh --purge").ok();
    assertThat(
            machine
                .root(
                    "ls -d /opt/other /srv/swap /var/lib/{keeper,keeper-login,porter} /usr/local/bin/secure-browser /etc/sudoers.d/*secure*; getent passwd keeper keeper-login porter surfer; getent group askers porter")
                .out())
        .isEmpty();
  }

  @Test
  void tamperedJarIsRefused() {
    String stage = "cd /root; " + Machine.PROJECT + "/setup/stage.sh built out";
    machine
        .root(
            "mkdir -p /root/built/setup/dist/target; cp -r "
                + Machine.PROJECT
                + "/setup/dist/target/lib /root/built/setup/dist/target; "
                + stage)
        .ok();
    assertThat(
            machine
                .root(
                    "rm -r /root/out; echo >>$(ls /root/built/setup/dist/target/lib/gson*); "
                        + stage)
                .failed(1))
        .contains("does not match");
  }

  @Tag("long")
  @Test
  void debianPackage() throws IOException {
    String deb = Machine.packages().get(1);
    assertThat(Files.size(Path.of(deb))).isLessThan(70_000_000);
    machine.root("dpkg -i " + deb).ok();
    assertThat(machine.root("secure-browser demo").ok()).contains("saw neither");
    machine.root("secure-browser grant dev").ok();
    assertThat(machine.root("SUDO_USER=dev secure-browser verify").ok())
        .contains("pass")
        .doesNotContain("FAIL", "skip");
    assertThat(machine.dev("secure-browser verify").ok())
        .contains("pass", "skip")
        .doesNotContain("FAIL");
    assertThat(machine.dev("zcat /usr/local/share/man/man1/secure-browser.1.gz").ok())
        .contains("site add", "scrollintoview", "code\\-wait");
    assertThat(
            machine
                .dev(
                    ". /usr/local/share/bash-completion/completions/secure-browser; COMP_WORDS=(secure-browser scr) COMP_CWORD=1 COMP_LINE='secure-browser scr'; _complete_secure-browser; echo ${COMPREPLY[*]}")
                .ok())
        .contains("screenshot");
    machine.root("echo 'dev ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/dev").ok();
    assertThat(machine.dev("secure-browser status").ok()).contains("dev can become root");

    try (App app = new App()) {
      String site = machine.site("default", app, "");
      machine.root("install -m 755 /dev/stdin /usr/local/bin/op", Machine.resource("op")).ok();
      String vaulted = machine.site("default", app, "'secrets': {'password': 'op://V/I/password'}");
      assertThat(machine.login(vaulted).failed(1))
          .isEqualTo("FAILED " + vaulted + ": 1Password service-account token missing\n");
      machine.root("secure-browser token set; secure-browser guard enforce", "ops_x \r\n").ok();
      machine.login(site).ok();
      String stored =
          "cd /opt/secure-browser; cat hooks/mode sites.d/"
              + site
              + ".json ~pwagent/.config/op/service-token; stat -c %a ~pwagent/.config/op{,/service-token} ~pwagent/.browser-profile/storage-state.json";
      String before = machine.root(stored).ok();
      assertThat(before).contains("enforce").endsWith("ops_x700\n600\n600");
      machine
          .root(
              "dpkg -r secure-browser && test ! -e /usr/local/bin/secure-browser && ! ls /etc/sudoers.d/*secure* && dpkg -i "
                  + deb
                  + " && dpkg -i "
                  + deb)
          .ok();
      assertThat(machine.root(stored).ok()).isEqualTo(before);
      assertThat(machine.login(site).ok()).endsWith("reused");

      // The newest JDK here, in place of the one that the archives were made for.
      machine
          .root(
              "ln -sf $(for java in /usr/lib/jvm/*/bin/java; do echo $($java --version | head -1 | cut -d' ' -f2) $java; done | sort -V | tail -1 | cut -d' ' -f2) /usr/bin/java")
          .ok();
      Run reused = machine.login(site);
      assertThat(reused.out() + reused.err())
          .isEqualTo("OK " + site + ": existing session reused\n");
      assertThat(
              machine
                  .dev("secure-browser open " + app.origin() + " && secure-browser get text h1")
                  .ok())
          .endsWith("Welcome");

      machine.setting("profiles.d/work.json", "{}");
      machine.setting("config.json", "{\"default_profile\": \"work\", \"force_profile\": true}");
      assertThat(machine.dev(Machine.GATE + " --profile default").failed(1))
          .contains("force_profile");
      assertThat(machine.dev("secure-browser page content " + app.origin()).ok())
          .doesNotContain("Welcome");
    }
    machine.root("dpkg -P secure-browser").ok();
    assertThat(
            machine
                .root(
                    "ls -d /opt/secure-browser /var/lib/pw{agent,login,gate}; getent passwd pwagent pwlogin pwgate pwbrowser")
                .out())
        .isEmpty();
  }
}
