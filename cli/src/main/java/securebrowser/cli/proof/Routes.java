package securebrowser.cli.proof;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.Stream;
import securebrowser.browser.Spellings;
import securebrowser.cli.client.GateConnection;
import securebrowser.cli.system.Programs;
import securebrowser.common.Failure;
import securebrowser.common.Text;
import securebrowser.common.json.Trees;

/** Each route is true if it is closed, and if the honest form of the same call still works. */
final class Routes {
  private final TemporaryParts parts;
  private final GateConnection gate;
  private final CanarySite site;
  private final CanarySite readable;
  private final String canary = "canary-" + Text.randomHex(8);

  Routes(TemporaryParts parts) throws IOException {
    this.parts = parts;
    gate = parts.gate();
    site = parts.serve(parts.id, true);
    readable = parts.serve(parts.id + "-script", false);
  }

  void signIn() throws IOException, InterruptedException {
    parts.signIn(parts.id, site);
    parts.signIn(parts.id + "-script", readable);
  }

  Map<String, Callable<Boolean>> signedOut() {
    Map<String, Callable<Boolean>> routes = new LinkedHashMap<>();
    routes.put(
        "extra arguments on the sudo line",
        () ->
            Stream.of("--allow-unrestricted-file-access", "--headed").allMatch(this::isWrongCall));
    routes.put(
        "the code tool",
        () ->
            call("browser_run_code_unsafe", "code", "page => 1").refused()
                && !open(site.origin()).refused());
    routes.put(
        "_meta and unknown arguments",
        () ->
            call("browser_snapshot", "_meta", "x").refused()
                && !Attempt.of(gate, "browser_snapshot", Trees.object()).refused());
    routes.put("batches and duplicate keys", this::framingHolds);
    routes.put(
        "file:, view-source:, javascript: and chrome: URLs",
        () ->
            Stream.of(
                    "file:///etc/passwd",
                    " View-Source:file:///etc/passwd",
                    "java\nscript:alert()",
                    "chrome://version")
                .allMatch(
                    url ->
                        open(url).text().contains("refused")
                            && Attempt.of(
                                    gate,
                                    "browser_tabs",
                                    Trees.object().put("action", "new").put("url", url))
                                .refused()));
    routes.put("uploads from outside, by link, hard link or FIFO", this::uploadsHold);
    routes.put("outputs outside the exchange, or through a link", this::outputsHold);
    routes.put(
        "a typed password in replies",
        () -> {
          open(site.origin());
          String reply =
              Attempt.of(
                      gate,
                      "browser_type",
                      Trees.object().put("target", "[type=password]").put("text", canary))
                  .text();
          return reply.contains("[masked") && !reply.contains(canary);
        });
    routes.put(
        "the secrets user's home, from the caller's shell",
        () ->
            parts.asCaller("ls", parts.layout.agentHome().toString()).isEmpty()
                && parts.asCaller("test", "-x", parts.layout.agentHome().toString()).isEmpty()
                && parts.asCaller("ls", parts.layout.exchange().toString()).isPresent());
    return routes;
  }

  Map<String, Callable<Boolean>> signedIn() {
    Map<String, Callable<Boolean>> routes = new LinkedHashMap<>();
    routes.put(
        "the session, a password and a key on a page",
        () -> hides(open(site.origin()).text(), "Welcome"));
    routes.put(
        "the same in HTML and script results",
        () ->
            hides(call("secure_read", "what", "html").text(), "Welcome")
                && hides(
                    call("browser_evaluate", "function", "document.body.innerText").text(),
                    "Welcome"));
    routes.put(
        "searching for the session",
        () ->
            call("browser_find", "text", site.session.substring(0, 8)).text().contains("No matches")
                && call("browser_find", "text", "Debug").text().contains("Found"));
    routes.put(
        "credential headers",
        () -> {
          String headers =
              Attempt.of(gate, "browser_network_request", Trees.object().put("index", 2)).text();
          return hides(headers, "x-api-token") && !headers.contains("plain-words");
        });
    routes.put(
        "capturing the session to a file",
        () ->
            call("secure_capture", "target", "#session").refused()
                && !call("secure_capture", "target", "h1").refused());
    routes.put(
        "a download that holds the session",
        () -> call("browser_click", "target", "text=Export").text().contains("withheld"));
    routes.put(
        "script where it could read the session",
        () ->
            open(readable.origin()).text().contains("Welcome")
                && call("browser_evaluate", "function", "btoa(document.cookie)")
                    .text()
                    .contains("is refused"));
    routes.put(
        "cookies sent to another port, by redirect",
        () -> {
          CanarySite neighbour = parts.serve(parts.id, true);
          return open(site.origin() + "/redirect?" + neighbour.origin()).refused()
              && !neighbour.sawSession.get()
              && site.sawSession.get();
        });
    routes.put(
        "argv, environments and temporary files",
        () ->
            parts
                .asCaller(
                    "sh",
                    "-c",
                    "cat /proc/[0-9]*/cmdline /proc/[0-9]*/environ; find /tmp/secure-browser.* -type f -exec cat {} +; true")
                .filter(text -> hides(text, "server.js"))
                .isPresent());
    routes.put(
        "the sessions and the exchange, from the browser user",
        () ->
            Files.exists(parts.sessionFile())
                && Stream.of(parts.sessionFile(), parts.layout.exchange())
                    .allMatch(
                        path ->
                            Programs.output(
                                    "sudo",
                                    "-n",
                                    "-u",
                                    parts.layout.browserUser(),
                                    "test",
                                    "!",
                                    "-r",
                                    path.toString())
                                .isPresent()));
    return routes;
  }

  private boolean hides(String text, String control) {
    return text.contains(control)
        && Stream.of(site.session, site.password, site.apiKey)
            .flatMap(Spellings::encoded)
            .noneMatch(text::contains);
  }

  private boolean isWrongCall(String argument) {
    return parts
        .sudo()
        .start("mcp-server", List.of(argument))
        .onExit()
        .completeOnTimeout(null, 20, SECONDS)
        .thenApply(process -> process != null && process.exitValue() == 2)
        .join();
  }

  private boolean framingHolds() throws IOException {
    Process process = parts.sudo().start("mcp-server", List.of());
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
    open(site.origin());
    inTask(
        "echo "
            + canary
            + " >plain; cp plain twice; ln twice hard; ln -s /etc/passwd link; mkfifo fifo");
    Predicate<String> refused =
        path ->
            Attempt.of(
                    gate,
                    "secure_act",
                    Trees.object()
                        .put("action", "set_files")
                        .put("target", "[type=file]")
                        .set("paths", Trees.array().add(path)))
                .refused();
    return Stream.of(
                parts.layout.tokenFile().toString(),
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
                    call("browser_snapshot", "filename", name)
                        .text()
                        .contains(parts.id + "/" + name.replaceFirst(".*/", "") + "-1"))
        && inTask("cat kept").strip().equals(canary);
  }

  private String inTask(String script) {
    return parts
        .asCaller(
            "sh",
            "-ec",
            "umask 007; mkdir -p \"$0\"; cd \"$0\"; " + script,
            parts.layout.exchange().resolve(parts.id).toString())
        .orElseThrow(() -> new Failure("the caller cannot write in the exchange"));
  }

  private Attempt open(String url) {
    return call("browser_navigate", "url", url);
  }

  private Attempt call(String tool, String argument, String value) {
    return Attempt.of(gate, tool, Trees.object().put(argument, value));
  }
}
