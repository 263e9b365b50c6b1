package securebrowser.e2e;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import securebrowser.common.Threads;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;
import securebrowser.e2e.rig.Part;
import securebrowser.e2e.rig.Run;

/** The process that holds the shell's sessions, and the pipes by which a launcher reaches it. */
class ResidentTest {
  private final Machine machine = Machine.shared();
  private final App app = new App();
  private final String profile = machine.profile("{}");
  private final String url = app.page("/page", "<title>Page</title><textarea></textarea>");
  // A directory of its own gives each test a resident of its own.
  private final String runtime = machine.dev("mktemp -d ~/XXXXXX").ok();
  private final String pipes = runtime + "/secure-browser-pipes";
  private final CompletableFuture<Boolean> reached = new CompletableFuture<>();
  private final CompletableFuture<Boolean> released = new CompletableFuture<>();
  private final String stalling =
      app.on(
          "/stall",
          visit -> {
            reached.complete(true);
            released.join();
            visit.send(200, new byte[] {'x'});
          });

  @BeforeEach
  void open() {
    dev("sb open " + url).ok();
  }

  @AfterEach
  void close() {
    released.complete(true);
    dev("sb close");
    app.close();
  }

  @Test
  void usualCommandsStartNoJava_andKeepTheirWordsAndOutput() {
    assertThat(withoutJava("sb get title").ok()).isEqualTo("Page");
    Run wrong = withoutJava("sb click --json");
    assertThat(wrong.status()).isEqualTo(2);
    assertThat(wrong.out()).contains("\"code\":\"usage\"");

    String text = "exit 7\n\n 'é' \"$(id)\" \\n %s *\n" + "語".repeat(5000) + "\nend";
    dev("w=$(cat); no_java sb fill textarea \"$w\"", text).ok();
    assertThat(withoutJava("sb get value textarea").out()).isEqualTo(text + "\n");
    withoutJava("sb fill textarea $'a\\xffb'").ok();
    assertThat(withoutJava("sb get value textarea").ok()).isEqualTo("a\uFFFDb");
    withoutJava("sb fill textarea ''").ok();
    assertThat(withoutJava("sb get value textarea").out()).isEqualTo("\n");
    assertThat(dev("cd " + runtime + "; no_java sb screenshot a.png").ok())
        .isEqualTo(runtime + "/a.png");
    assertThat(
            withoutJava("env SECURE_BROWSER_SESSION=" + profile + " secure-browser get title").ok())
        .isEqualTo("Page");

    assertThat(dev("sb eval --stdin", "1 +\n2").ok()).isEqualTo("3");
    assertThat(dev("no_java sb eval --stdin", "1").failed(1)).contains("initialization of VM");
  }

  @Test
  void commandsAtOnceEachGetTheirOwnAnswer() {
    String many = "for i in $(seq 24); do (echo $i=$(no_java sb eval $i)) & done; wait";
    assertThat(dev(many).ok().lines()).hasSize(24).allMatch(line -> line.matches("(\\d+)=\\1"));
  }

  @Test
  void closeCancelsWhatWaits_andTheResidentEndsWithItsLastSession() throws Exception {
    String pid = pidOf(profile);
    Future<Run> waiting = inBackground("sb wait '#absent' --timeout 600000");
    awaitBusy();
    dev("sb --session other wait 0").ok();
    assertThat(pidOf("other")).isEqualTo(pid);

    assertThat(withoutJava("sb close").ok()).isEqualTo("Closed");
    assertThat(waiting.get().failed(1)).contains("was closed", "[cancelled]");

    dev("sb --session other close").ok();
    awaitEnd(pid);
    assertThat(dev("find " + pipes + " " + runtime + "/sb-*-residents -mindepth 1").ok()).isEmpty();
  }

  @Test
  void closeAllEndsEverySession() {
    dev("sb --session second tab list").ok();
    assertThat(dev("sb close --all").ok()).startsWith("Closed ").contains("second", profile);
    assertThat(dev("sb close --all").ok()).isEqualTo("No session is running.");
  }

  @Test
  void closeCancelsTheStartOfAGate() throws Exception {
    String gate = Machine.process(Part.GATE, profile);
    machine.root("pkill -STOP " + gate).ok();
    try {
      Future<Run> starting = inBackground("sb --session other wait 0");
      Machine.eventually(
          "a second session waits for the gate",
          () ->
              machine
                      .root("ls -d %s/*/dev/%s/*/ready".formatted(Machine.GATES, profile))
                      .ok()
                      .lines()
                      .count()
                  == 2);
      assertThat(dev("sb --session other close").ok()).isEqualTo("Closed");
      assertThat(starting.get().failed(1)).contains("was closed", "[cancelled]");
      // No new gate has come to end the wait.
      machine.root("pgrep --runstates T " + gate).ok();
    } finally {
      machine.root("pkill -CONT " + gate);
    }
  }

  @Test
  void statusIsTheCommandsOwn_unlessItsOutputCannotBeWritten() {
    String twoLines = "no_java sb eval --quiet '\"a\\nb\"'";
    for (String command : List.of("no_java sb get title", twoLines)) {
      // The reader has gone before the command starts.
      String unread = "exec 3> >(:); wait $!; " + command + " >&3";
      for (String script : List.of(unread, "trap '' PIPE; " + unread)) {
        Run run = dev(script);
        assertThat(run.ok() + run.err()).as(script).isEmpty();
      }
      for (String nowhere : List.of(" >/dev/full", " >&-")) {
        assertThat(dev(command + nowhere).failed(1))
            .contains("ended with status 0", "could not be written")
            .hasLineCount(1);
      }
    }
    String other = app.page("/other", "<title>Other</title><h1>One</h1><h2>Two</h2>");
    assertThat(dev("no_java sb open " + other).err().lines()).hasSizeGreaterThan(1);
    assertThat(dev("no_java sb open " + url + " 2>&-").ok()).contains("Page");
    assertThat(dev("no_java sb open " + other + " 2>/dev/full").ok()).contains("Other");
    assertThat(dev("exec 3> >(:); wait $!; no_java sb click 2>&3").status()).isEqualTo(2);
  }

  @Test
  void fileMustBeAnOrdinaryOne_thatTheResidentSeesAsTheCommandDoes() {
    String there = "cd " + runtime + "; ";
    dev(there + "mkfifo pipe; ln -s /dev/fd descriptors; ln -s a.png link").ok();
    assertThat(dev(there + "sb screenshot pipe").failed(1)).contains("is a pipe", "[file]");
    for (String command :
        List.of(
            "screenshot >(cat)",
            "pdf /dev/stdout",
            "screenshot descriptors/900",
            "download a /proc/self/cwd/a",
            "upload input <(echo a)",
            "capture textarea --env A --to /dev/stderr")) {
      assertThat(dev(there + "sb " + command).failed(1)).contains("leads into /proc", "[file]");
    }
    dev(there + "sb screenshot link && test -s a.png").ok();
  }

  @Test
  void callersDescriptorsReachTheJava() {
    String flow = "[{\"action\": \"eval\", \"expression\": \"6 * 7\"}]";
    for (int descriptor : List.of(7, 8)) {
      String run = "cat >%1$s/flow; secure-browser run --profile %2$s /dev/fd/%3$d %3$d<%1$s/flow";
      assertThat(dev(run.formatted(runtime, profile, descriptor), flow).ok()).contains("42");
    }
  }

  @Test
  void withNoRuntimeDirectoryOutsideTmpThePipesAreInTheHome() {
    String inTmp = machine.dev("mktemp -d /tmp/XXXXXX").ok();
    for (String change : List.of("unset XDG_RUNTIME_DIR", "XDG_RUNTIME_DIR=" + inTmp)) {
      String moved = change + "; HOME=" + runtime + "; ";
      dev(moved + "sb wait 0 && no_java sb wait 0 && sb close").ok();
    }
    assertThat(dev("ls " + runtime + "/.local/state/secure-browser").ok()).startsWith("pipes-");

    String homeless = "XDG_RUNTIME_DIR=" + inTmp + "; HOME=" + inTmp + "; ";
    dev(homeless + "sb wait 0").ok();
    assertThat(dev(homeless + "no_java sb wait 0").failed(1)).contains("initialization of VM");
    assertThat(dev(homeless + "find " + inTmp + " -type p; sb close").ok()).isEqualTo("Closed");
  }

  @Test
  void launcherUsesOnlyItsOwnDirectory_andFollowsNoLink() {
    String decoy =
        """
        cd %s; mkdir other; mkdir -m 700 other/secure-browser-pipes; cd other/secure-browser-pipes
        touch a.lock b.lock; ln -s ../planted a.0.request; ln -s ../planted a.0.answer""";
    dev(decoy.formatted(runtime)).ok();
    String listing = "find " + runtime + "/other | sort";
    String before = dev(listing).ok();
    dev("XDG_RUNTIME_DIR+=/other; secure-browser --version").ok();
    assertThat(dev(listing).ok()).isEqualTo(before);

    String dead = "cd " + runtime + "/other/*-pipes; mkfifo b.0.request b.0.answer";
    dev(dead + "; mkdir ../linked; ln -s $PWD ../linked/").ok();
    before = dev(listing).ok();
    machine.root("XDG_RUNTIME_DIR=" + runtime + "/other secure-browser --version").ok();
    dev("XDG_RUNTIME_DIR+=/other/linked; secure-browser --version").ok();
    assertThat(dev(listing).ok()).isEqualTo(before);

    dev("XDG_RUNTIME_DIR+=/other; secure-browser --version").ok();
    assertThat(dev(listing).ok()).contains("b.0.claim");
  }

  @Test
  void residentFollowsNoLink_andSweepsWhatOthersLeft() {
    String plant =
        """
        cd %s; mkdir kept; echo CANARY >kept/file
        left=$(cat /proc/sys/kernel/random/uuid) linked=$(cat /proc/sys/kernel/random/uuid)
        for shared in *-pipes sb-*-residents; do
          touch $shared/$left.lock $shared/$left.left
          ln -s $PWD/kept $shared/$left.pipes
          ln -s $PWD/kept/planted $shared/$linked.lock
        done
        for socket in sb-*/%s.sock; do ln -s $PWD/kept/planted ${socket%%/*}/linked.lock; done
        for answer in *-pipes/*.0.answer; do ln -sf $PWD/kept/file $answer; done""";
    dev(plant.formatted(runtime, profile)).ok();
    // The slot opens its answer anew after each request.
    String visit =
        "cd " + pipes + "; for i in 1 2; do timeout 1 sh -c 'echo >$0' *.0.request; done; :";
    dev(visit).ok();
    dev("sb --session linked wait 0").failed(1);
    dev("umask 077; sb --session other wait 0 && sb --session other close").ok();

    assertThat(dev("cd " + runtime + "; grep -r '' kept; ls kept").ok())
        .isEqualTo("kept/file:CANARY\nfile");
    assertThat(dev("find " + runtime + " -name '*.left' -o -name '*.pipes'").ok()).isEmpty();
    assertThat(withoutJava("sb get title").ok()).isEqualTo("Page");
  }

  @Test
  void slotThatWasClaimedAndNeverUsedIsReplaced() {
    dev("for request in " + pipes + "/*.request; do : >${request%.*}.claim; done").ok();
    Machine.eventually("a slot is free", () -> withoutJava("sb get title").status() == 0);
  }

  @Test
  void killedLauncherCancelsItsCall() {
    String waiting = "secure-browser --profile " + profile + " wait '#absent' --timeout 600000";
    String pid = dev(waiting + " >/dev/null 2>&1 & echo $!").ok();
    awaitBusy();
    dev("kill -KILL " + pid).ok();
    assertThat(withoutJava("sb get title").ok()).isEqualTo("Page");
  }

  @Test
  void killedResidentLosesOneCommand() throws Exception {
    losesOneCommand("KILL");
  }

  @Tag("long")
  @Test
  void stoppedResidentLosesOneCommand() throws Exception {
    losesOneCommand("STOP");
  }

  @Test
  void requestMustComeFromTheLauncherThatItNames_whichIsNotConfined() throws Exception {
    String counting = "eval 'window.runs = (window.runs ?? 0) + 1; fetch(\"/stall\")'";
    String launcher =
        dev("secure-browser --profile " + profile + " " + counting + " >/dev/null 2>&1 & echo $!")
            .ok();
    reached.get(60, SECONDS);
    String replay =
        """
        slot=$(echo $XDG_RUNTIME_DIR/*-pipes/*.20.request); slot=${slot%%.*}
        : >$slot.claim; exec 7<>$slot.request 8<$slot.answer; echo %s 4 >&7; head -n 1 <&8""";
    assertThat(dev(replay.formatted(launcher)).ok()).isEqualTo("pass");
    released.complete(true);
    assertThat(dev("sb eval runs").ok()).isEqualTo("1");

    String confined = "setpriv --no-new-privs secure-browser --profile " + profile + " get title";
    assertThat(withoutJava(confined).failed(1)).contains("initialization of VM");
  }

  @Test
  void directoryThatIsNotPrivateIsRefused() {
    for (String directory : dev("ls -d $XDG_RUNTIME_DIR/sb-*").ok().lines().toList()) {
      assertThat(dev("stat -c %a " + directory + "; chmod 755 " + directory).ok()).isEqualTo("700");
      assertThat(dev("sb --session new get title").failed(1))
          .contains(directory + " is not private");
      dev("chmod 700 " + directory).ok();
    }
    assertThat(withoutJava("sb get title").ok()).isEqualTo("Page");
  }

  @Tag("long")
  @Test
  void sessionKeepsTheSettingOfItsFirstCommand() {
    for (String change : List.of("umask 077; ", "export SECURE_BROWSER_GROUP=other; ")) {
      assertThat(dev(change + "sb get title").ok()).isEqualTo("Page");
      dev(change + "sb --session other wait 0 && no_java sb --session other wait 0").ok();
      assertThat(pidOf("other")).isNotEqualTo(pidOf(profile));
      dev("sb --session other close").ok();
    }
  }

  @Tag("long")
  @Test
  void residentWhoseDirectoryIsRemovedEnds() {
    String pid = pidOf(profile);
    dev("rm -r $XDG_RUNTIME_DIR/sb-*; sb open " + url).ok();
    awaitEnd(pid);
    assertThat(withoutJava("sb get title").ok()).isEqualTo("Page");
  }

  @Tag("long")
  @Test
  void loginStartsNoJavaOfTheCallers() {
    assertThat(withoutJava("secure-browser login " + machine.site(profile, app, "")).ok())
        .startsWith("OK ");
    Run plain = machine.dev("secure-browser login absent");
    assertThat(plain.status()).isNotZero();
    assertThat(withoutJava("secure-browser login absent")).isEqualTo(plain);
  }

  @Tag("long")
  @Test
  void afterAnUpgradeOldSessionsGoOn_andNewOnesGetTheNewCode() {
    try (Machine own = Machine.installed()) {
      own.dev("secure-browser open " + url).ok();
      own.root(Machine.INSTALL + "/setup/configure.sh").ok();
      String code = own.root("readlink " + Machine.CODE).ok();
      assertThat(own.dev("secure-browser get title").ok()).isEqualTo("Page");

      own.dev("secure-browser --session new open " + url).ok();
      List<String> commandLines =
          own.dev("secure-browser session list --json").json().findValuesAsText("pid").stream()
              .map(pid -> own.dev("ps -ww -o args= " + pid).ok())
              .toList();
      assertThat(commandLines).map(line -> line.contains(code)).containsExactly(false, true);
      own.dev("secure-browser close && secure-browser --session new close").ok();
    }
  }

  private void losesOneCommand(String signal) throws Exception {
    String pid = pidOf(profile);
    Future<Run> pending = inBackground("no_java sb open " + stalling);
    reached.get(60, SECONDS);
    dev("kill -" + signal + " " + pid).ok();
    assertThat(pending.get().failed(1)).contains("may have run", "[gate_failed]");
    released.complete(true);
    awaitEnd(pid);

    // Its pipes and its socket are still there, until the next one starts.
    assertThat(dev("sb open " + url).ok()).contains("Page");
    assertThat(dev("ls " + pipes + "/*.lock").ok()).hasLineCount(1);
    assertThat(withoutJava("sb get title").ok()).isEqualTo("Page");
  }

  /** A session that runs a command lists no tabs. */
  private void awaitBusy() {
    Machine.eventually(
        "the command runs", () -> !dev("secure-browser session list").ok().contains(url));
  }

  private void awaitEnd(String pid) {
    Machine.eventually(
        "the resident ends", () -> !dev("ps -o args= " + pid).out().contains("session-server"));
  }

  private String pidOf(String session) {
    return dev("secure-browser session list --json").json().findParents("pid").stream()
        .filter(row -> row.path("name").asText().equals(session))
        .map(row -> row.path("pid").asText())
        .findFirst()
        .orElseThrow();
  }

  private Future<Run> inBackground(String script) {
    return Threads.submit("command", () -> dev(script));
  }

  private Run withoutJava(String script) {
    return dev("no_java " + script);
  }

  private Run dev(String script) {
    return dev(script, "");
  }

  /** Under {@code no_java}, a JVM would be refused its memory, and cannot start. */
  private Run dev(String script, String input) {
    String prelude =
        """
        export XDG_RUNTIME_DIR=%s
        sb() { secure-browser --profile %s "$@"; }
        no_java() { (ulimit -v 300000; "$@"); }
        """;
    return machine.dev(prelude.formatted(runtime, profile) + script, input);
  }
}
