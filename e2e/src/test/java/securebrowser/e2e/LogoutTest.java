package securebrowser.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import securebrowser.common.Threads;
import securebrowser.e2e.rig.Agent;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;
import securebrowser.e2e.rig.Run;
import securebrowser.e2e.rig.Wire;

/** A login is taken away whatever else is running or broken. */
class LogoutTest {
  // It takes the same kind of lock as Java does, and keeps it until its input ends.
  private static final String HOLDER =
      """
      import java.nio.channels.*; import java.nio.file.*; import java.util.*;
      class Holder { public static void main(String[] files) throws Exception {
        List<FileLock> held = new ArrayList<>();
        for (String file : files) held.add(FileChannel.open(Path.of(file), StandardOpenOption.WRITE).lock());
        System.out.println("held");
        System.in.read();
        for (FileLock lock : held) lock.release();
      } }""";

  @AutoClose private final Machine machine = Machine.installed();
  @AutoClose private final App app = new App();
  private final String site = machine.site("default", app, "");

  @ParameterizedTest
  @ValueSource(strings = {"logout", "site rm"})
  void goesBeforeALoginThatWaits_whichCannotUndoIt(String command)
      throws InterruptedException, ExecutionException {
    CompletableFuture<Boolean> answer = new CompletableFuture<>();
    app.on(
        "/session",
        visit -> {
          answer.join();
          app.admit(visit).redirect("/");
        });
    Future<Run> login = Threads.submit("login", () -> machine.login(site));
    Machine.eventually("the password is sent", () -> !app.visitsTo("/session").isEmpty());
    machine.root("secure-browser " + command + " " + site).ok();
    assertThat(login).isNotDone();
    answer.complete(true);
    assertThat(login.get().failed(1)).containsPattern("logged out during|site file changed");
    assertThat(filesWithTheSession()).isEmpty();
  }

  @Test
  void needsNoRoomOnTheDisk_andNoLock() {
    machine.login(site).ok();
    String home = Machine.SECRETS_HOME;
    machine.root("cat >/root/Holder.java", HOLDER).ok();
    String hold = "exec java /root/Holder.java %s/audit.lock %1$s/.browser-profile/lock";
    try (Agent agent = machine.agent("default")) {
      assertThat(agent.open(app.origin())).contains("Welcome");
      try (Wire holder = new Wire(machine.asRoot(hold.formatted(home)))) {
        assertThat(holder.line()).isEqualTo("held");
        assertThat(logout()).contains("not yet erased", "holds");
        assertThat(state()).isEqualTo("signed out");
      }
      agent.result("browser_snapshot"); // This call may be the one that is cut off.
      assertThat(agent.open(app.origin())).doesNotContain("Welcome");
    }

    assertThat(machine.login(site).ok()).endsWith("session saved");
    machine
        .root(
            """
            set -e; cp -a %s /root/home; mount -t tmpfs -o size=1m tmpfs %1$s; cp -aT /root/home %1$s
            truncate -s %%4096 %1$s/audit.log; ! cat /dev/zero >%1$s/filler"""
                .formatted(home))
        .ok();
    assertThat(logout()).contains("not yet erased", "disk space");
    assertThat(state()).isEqualTo("signed out");
    assertThat(filesWithTheSession()).isNotEmpty();
    machine.root("rm " + home + "/filler").ok();
    logout();
    assertThat(filesWithTheSession()).isEmpty();
  }

  @Test
  void sitesAreListed_thoughTheNoteOfAFailureGoesMeanwhile() {
    // Like a file that a login has just deleted, this name is listed but cannot be read.
    String plant = "mkdir -p ~/failures; ln -s gone ~/failures/" + site + ".json";
    machine.root("runuser -u pwagent -- sh -c '" + plant + "'").ok();
    assertThat(state()).isEqualTo("signed out");
  }

  private String logout() {
    return machine.dev("secure-browser logout " + site).ok();
  }

  private String state() {
    return machine.row(site).path("state").asText();
  }

  private String filesWithTheSession() {
    return machine.root("grep -rl -D skip " + app.session + " " + Machine.SECRETS_HOME).out();
  }
}
