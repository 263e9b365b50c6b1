package securebrowser.e2e.bench;

import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static securebrowser.e2e.bench.Samples.inShell;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import securebrowser.e2e.rig.Machine;
import securebrowser.e2e.rig.NpmTools;

/** Shell commands beside agent-browser's own program, and the guard hook. */
class ShellBenchmark extends Benchmark {
  private static final String OURS = "secure-browser ";
  private static final String PEER = "/tmp/agent-browser ";
  private static final String PYTHON_HOOK =
      "/usr/bin/python3 -c 'import json, os, re, sys; json.load(sys.stdin)'";

  @Test
  void shellTitle() {
    compare("get title", i -> OURS + "get title", i -> PEER + "get title", i -> "Items");
  }

  @Test
  void shellSnapshot() {
    compare(
        "snapshot, 200 rows", i -> OURS + "snapshot", i -> PEER + "snapshot", i -> "Item number 9");
  }

  @Test
  void shellClick() {
    compare(
        "click and see, 200 rows",
        i -> OURS + "click '#b" + i + "' 2>&1",
        i -> PEER + "click '#b" + i + "' && " + PEER + "snapshot",
        Pages::done);
  }

  @Test
  void shellBatch() {
    String batch = "batch" + " 'get title' 'get text #b1'".repeat(10);
    compare("a batch of 20 reads", i -> OURS + batch, i -> PEER + batch, i -> "Items");
  }

  /** Beside a Python process that only parses the call. */
  @Test
  void hook() {
    assumeTrue(Files.exists(Path.of("/usr/bin/python3")), "the comparison needs Python");
    machine.root("secure-browser guard enforce").ok();
    String input =
        " <<<'{\"cwd\":\"/home/dev\",\"tool_name\":\"Bash\",\"tool_input\":{\"command\":\"%s\"}}'";
    Map<String, String> commands =
        new TreeMap<>(Map.of("an unrelated call", "ls -l", "a denial", "agent-browser open x"));
    for (int round = 0; round < rounds(21); round++) {
      commands.forEach(
          (what, command) -> {
            String call = input.formatted(command);
            samples.add(
                "guard hook, " + what + ", ms: ours",
                inShell(machine, Machine.INSTALL + "/hooks/guard-playwright" + call, ""));
            samples.add(
                "guard hook, " + what + ", ms: Python", inShell(machine, PYTHON_HOOK + call, ""));
          });
    }
  }

  /** Each function takes the round's number, which is below 200. */
  private void compare(
      String what, IntFunction<String> ours, IntFunction<String> peer, IntFunction<String> shown) {
    String url = app.page("/table", "<title>Items</title>" + Pages.table(200));
    String program =
        NpmTools.find(
            "agent-browser/bin/agent-browser-linux-$(uname -m | sed 's/x86_/x/; s/aarch/arm/')");
    machine.dev("install " + program + " " + PEER).ok();
    machine.dev(OURS + "open " + url + " --session default --profile " + signedIn()).ok();
    try {
      machine
          .dev(PEER + "--executable-path $(command -v chromium) open " + url + " &>/dev/null")
          .ok();
      for (int i = 0; i < rounds(21); i++) {
        samples.add(
            "shell: " + what + ", ms: ours", inShell(machine, ours.apply(i), shown.apply(i)));
        samples.add(
            "shell: " + what + ", ms: agent-browser",
            inShell(machine, peer.apply(i), shown.apply(i)));
      }
    } finally {
      machine.dev(OURS + "close; " + PEER + "close");
    }
  }
}
