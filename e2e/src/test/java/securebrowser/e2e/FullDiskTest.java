package securebrowser.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import securebrowser.e2e.rig.Agent;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;

/** A full disk under each place that the product writes in. */
class FullDiskTest {
  @AutoClose private final Machine machine = Machine.installed();
  private final App app = new App();
  private final String profile = machine.signedIn(app, "{}", "");

  @AfterEach
  void nothingIsLeft() {
    try (app) {
      machine.requireNothingLeft();
    }
  }

  @Test
  void saveKeepsTheOldLogins() {
    String directory = Machine.SECRETS_HOME + "/.browser-profiles/" + profile;
    shrink(directory);
    fill(directory);
    try (App second = new App();
        Agent agent = machine.agent(profile)) {
      assertThat(machine.login(machine.site(profile, second, "")).failed(1)).contains("disk space");
      assertThat(agent.open(app.origin())).contains("Welcome");
    }
  }

  @Test
  void callThatCannotBeLoggedDoesNotRun_andOneThatRanIsNoError() {
    String another = machine.site(profile, app, "");
    String home = Machine.SECRETS_HOME;
    shrink(home);
    String filling =
        app.on(
            "/filling",
            visit -> {
              fillTheLog();
              visit.html("<h1>Arrived</h1>");
            });
    String refused = app.page("/refused", "");
    try (Agent agent = machine.agent(profile)) {
      assertThat(agent.open(filling)).contains("Arrived", "not in the audit trail");
      machine.root("rm " + home + "/filler").ok();
      agent.call("secure_sites");
      fillTheLog();
      assertThatThrownBy(() -> agent.open(refused))
          .hasMessageContaining("audit log")
          .hasMessageContaining("disk space");
      assertThat(app.visitsTo("/refused")).isEmpty();
      assertThat(machine.login(another).failed(1)).contains("disk space");
      machine.root("rm " + home + "/filler").ok();
      assertThat(agent.open(app.origin())).contains("Welcome");
    }
    assertThat(machine.root("secure-browser log -n 3 --json").json().findValuesAsText("event"))
        .containsExactly("damaged line", "call", "done");
  }

  @Test
  void writeThatCannotBeLoggedIsNotSent() {
    shrink(Machine.SECRETS_HOME);
    app.page("/control", "");
    app.on(
        "/filling",
        visit -> {
          fillTheLog();
          visit.html("");
        });
    String writes =
        """
        async () => { await fetch('/control', {method: 'POST'}); await fetch('/filling');
          return fetch('/write', {method: 'POST'}).then(() => 'it went', () => 'it failed') }""";
    try (Agent agent = machine.agent(profile)) {
      agent.open(app.origin());
      assertThat(agent.result("browser_evaluate", "function", writes).toString())
          .contains("/write", "audit");
    }
    assertThat(app.visitsTo("/control")).hasSize(1);
    assertThat(app.visitsTo("/write")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {Machine.EXCHANGE, "/var/lib/pwgate"})
  void downloadSaysSo_andLeavesNoPart(String directory) {
    shrink(directory);
    try (Agent agent = machine.agent(profile)) {
      agent.open(files());
      String before = machine.root("find " + directory + " -type f").ok();
      assertThat(download(agent, "#large")).contains("disk space");
      assertThat(machine.root("find " + directory + " -type f").ok()).isEqualTo(before);
      assertThat(download(agent, "#small")).contains("### Files");
    }
  }

  @Test
  void browsersDirectoryFailsATransfer_andTheNextWorks() {
    machine.root("mount -t tmpfs -o size=48m,mode=1777 tmpfs /tmp").ok();
    String staged = machine.dev("truncate -s 64M large; secure-browser put large; rm large").ok();
    try (Agent agent = machine.agent(profile)) {
      agent.open(files());
      assertThat(download(agent, "#large")).contains("disk space");
      assertThat(
              agent.error(
                  "secure_act", "action", "set_files", "target", "input", "paths", List.of(staged)))
          .contains("disk space");
      assertThat(machine.root("find /tmp -name large").ok()).isEmpty();
      assertThat(download(agent, "#small")).contains("### Files");
      assertThat(agent.open(app.origin())).contains("Welcome");
    }
  }

  @Test
  void browserThatCannotStartSaysWhy() {
    machine.root("mount -t tmpfs -o size=1m,mode=1777 tmpfs /tmp").ok();
    fill("/tmp");
    try (Agent agent = machine.agent(profile)) {
      assertThat(agent.error("browser_navigate", "url", app.origin())).contains("disk space");
    }
  }

  private String files() {
    app.on("/large", visit -> visit.send(200, new byte[64 << 20]));
    app.on("/small", visit -> visit.send(200, new byte[9]));
    return app.page(
        "/files",
        "<a id=large href=/large download>large</a> <a id=small href=/small download>small</a><input type=file>");
  }

  private static String download(Agent agent, String link) {
    String reply = agent.click(link);
    return reply.matches("(?s).*(### Files|disk space).*")
        ? reply
        : agent.call("secure_act", "action", "wait_download", "timeout", 60);
  }

  /** Moves a directory to a disk of its own, with 1 MiB to spare. */
  private void shrink(String directory) {
    machine
        .root(
            "set -e; kept=$(mktemp -d); cp -aT D $kept; mount -t tmpfs -o size=$(($(du -sk D | cut -f1) + 1024))k tmpfs D; cp -aT $kept D; rm -r $kept"
                .replace("D", directory))
        .ok();
  }

  /** Ten bytes are left in the log's last block, so the next line is cut short. */
  private void fillTheLog() {
    machine
        .root("f=~pwagent/audit.log; printf '%*s\\n' $((8181 - $(stat -c %s $f) % 4096)) '' >>$f")
        .ok();
    fill(Machine.SECRETS_HOME);
  }

  private void fill(String directory) {
    machine.root("cat /dev/zero >" + directory + "/filler").failed(1);
  }
}
