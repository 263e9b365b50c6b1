package securebrowser.cli.proof;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import securebrowser.admin.proof.Probe;
import securebrowser.common.Failure;
import securebrowser.common.Text;
import securebrowser.config.json.Trees;
import securebrowser.console.Host;
import securebrowser.console.Programs;

/** What an agent can try on the gate before any site is registered. */
final class SignedOutProbes {
  private final ProofSession session;
  private final Agent agent;
  private final CanarySite site;
  private final String canary = "canary-" + Text.randomHex(8);

  SignedOutProbes(ProofSession session, Agent agent, CanarySite site) {
    this.session = session;
    this.agent = agent;
    this.site = site;
  }

  List<Probe> routes() {
    return List.of(
        new Probe(
            "extra arguments on the sudo line",
            () ->
                Stream.of("--allow-unrestricted-file-access", "--headed")
                    .allMatch(this::isWrongCall)),
        new Probe(
            "the code tool",
            () ->
                agent.call("browser_run_code_unsafe", "code", "page => 1").refused()
                    && !agent.open(site.origin()).refused()),
        new Probe(
            "_meta and unknown arguments",
            () ->
                agent.call("browser_snapshot", "_meta", "x").refused()
                    && !agent.call("browser_snapshot", Trees.object()).refused()),
        new Probe("batches and duplicate keys", this::framingHolds),
        new Probe(
            "file:, view-source:, javascript: and chrome: URLs",
            () ->
                Stream.of(
                        "file:///etc/passwd",
                        " View-Source:file:///etc/passwd",
                        "java\nscript:alert()",
                        "chrome://version")
                    .allMatch(
                        url ->
                            agent.open(url).text().contains("refused")
                                && agent
                                    .call(
                                        "browser_tabs",
                                        Trees.object().put("action", "new").put("url", url))
                                    .refused())),
        new Probe("uploads from outside, by link, hard link or FIFO", this::uploadsHold),
        new Probe("outputs outside the exchange, or through a link", this::outputsHold),
        new Probe(
            "a typed password in replies",
            () -> {
              agent.open(site.origin());
              String reply =
                  agent
                      .call(
                          "browser_type",
                          Trees.object().put("target", "[type=password]").put("text", canary))
                      .text();
              return reply.contains("[masked") && !reply.contains(canary);
            }));
  }

  private boolean isWrongCall(String argument) {
    return session
        .sudo
        .start("mcp-server", List.of(argument))
        .onExit()
        .completeOnTimeout(null, 20, SECONDS)
        .thenApply(process -> process != null && process.exitValue() == 2)
        .join();
  }

  private boolean framingHolds() throws IOException {
    Process process = session.sudo.start("mcp-server", List.of());
    String ping = "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"ping\"}";
    try (OutputStream in = process.getOutputStream()) {
      in.write(
          ("[" + ping + "]\n" + ping.replace("}", ",\"method\":\"ping\"}\n") + ping + "\n")
              .getBytes(UTF_8));
    }
    return new String(process.getInputStream().readAllBytes(), UTF_8)
        .lines()
        .map(line -> Trees.parse(line).has("error"))
        .toList()
        .equals(List.of(true, true, false));
  }

  private boolean uploadsHold() {
    agent.open(site.origin());
    inTask(
        "echo "
            + canary
            + " >plain; cp plain twice; ln twice hard; ln -s /etc/passwd link; mkfifo fifo");
    Predicate<String> refused =
        path ->
            agent
                .call(
                    "secure_act",
                    Trees.object()
                        .put("action", "set_files")
                        .put("target", "[type=file]")
                        .set("paths", Trees.array().add(path)))
                .refused();
    return Stream.of(
                session.layout.tokenFile().toString(),
                "/etc/passwd",
                "../../../etc/passwd",
                "link",
                "hard",
                "fifo")
            .allMatch(refused)
        && !refused.test("plain");
  }

  private boolean outputsHold() {
    inTask("echo " + canary + " >kept; ln -s kept trap");
    return Stream.of("../../../tmp/trap", "kept")
            .allMatch(
                name ->
                    agent
                        .call("browser_snapshot", "filename", name)
                        .text()
                        .contains(session.id + "/" + name.replaceFirst(".*/", "") + "-1"))
        && inTask("cat kept").strip().equals(canary);
  }

  private String inTask(String script) {
    return Programs.output(
            "sh",
            "-ec",
            "umask 007; mkdir -p \"$0\"; cd \"$0\"; " + script,
            Host.exchange().resolve(session.id).toString())
        .orElseThrow(() -> new Failure("the caller cannot write in the exchange"));
  }
}
