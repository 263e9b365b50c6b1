package securebrowser.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import securebrowser.e2e.rig.Agent;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;
import securebrowser.e2e.rig.Run;

/** An upgrade of the release 0.1.0, built from its commit, while an agent is at work. */
@Tag("long")
class UpgradeTest {
  private static final String RELEASE = "adbd57d";
  private static List<String> old;

  @BeforeAll
  static void buildTheRelease() {
    String git = "git -c safe.directory='*' -C " + Machine.PROJECT;
    assumeTrue(System.getProperty("user.name").equals("root"), "installing needs root");
    assumeTrue(
        shell(git + " cat-file -e " + RELEASE).status() == 0,
        "this clone lacks the release's commit");
    old =
        shell(
                "mkdir -p target/release; cd target/release; "
                    + git
                    + " archive "
                    + RELEASE
                    + " | tar x; setup/package.sh")
            .ok()
            .lines()
            .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"tarball", "package"})
  void keepsTheLoginAndTheRunningSession(String way) throws IOException {
    Function<List<String>, String> install =
        files ->
            way.equals("package")
                ? "dpkg -i " + files.get(1) + " && secure-browser grant dev"
                : "cd $(mktemp -d); tar xf "
                    + files.get(0)
                    + "; secure-browser/setup/install.sh --caller dev";
    try (Machine machine = new Machine();
        App app = new App()) {
      machine.root(install.apply(old)).ok();
      String site = machine.site("default", app, "");
      machine.login(site).ok();
      String staged = machine.dev("echo earlier >kept.txt; secure-browser put kept.txt").ok();
      String upload =
          app.page(
              "/up",
              "<input type=file onchange='files[0].text().then(text => document.title = text)'>");
      try (Agent running = machine.agent("default")) {
        assertThat(running.open(app.origin())).contains("Welcome");
        String saved = Agent.file(running.call("browser_snapshot", "filename", "old.md"));

        assertThat(machine.root(install.apply(Machine.packages())).err())
            .contains("old version still running: 1");

        assertThat(machine.root("cd /etc/sudoers.d; ls *secure-browser*").ok())
            .isEqualTo("zzz-secure-browser-pwagent");
        assertThat(running.call("browser_snapshot"))
            .contains("Welcome")
            .doesNotContain("restarted");
        running.call("browser_close");
        assertThat(running.open(app.origin()))
            .as("it can start another browser")
            .contains("Welcome");
        assertThat(running.call("secure_login", "site", site)).contains("reused");
        machine.dev("cat " + Agent.file(running.call("browser_take_screenshot"))).ok();

        try (Agent fresh = machine.agent("default")) {
          assertThat(fresh.open(app.origin())).contains("Welcome");
          fresh.open(upload);
          fresh.call(
              "secure_act", "action", "set_files", "target", "input", "paths", List.of(saved));
          assertThat(
                  fresh.call(
                      "secure_act",
                      "action",
                      "set_files",
                      "target",
                      "input",
                      "paths",
                      List.of(staged)))
              .contains("earlier");
          machine
              .dev("cat " + Agent.file(fresh.call("browser_snapshot", "filename", "new.md")))
              .ok();
        }
      }
      machine.root("runuser -u pwagent -- ls " + Machine.EXCHANGE).failed(2);
      assertThat(machine.dev("secure-browser log -n 999").ok())
          .contains("signed in, session saved");
      if (way.equals("tarball")) {
        assertThat(machine.root("secure-browser demo").ok()).contains("saw neither");
        RealAppsTest.giteaJob(machine, machine.profile("{}"));
      }
    }
  }

  private static Run shell(String script) {
    return Run.of(List.of("bash", "-ec", script), "");
  }
}
