package securebrowser.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import securebrowser.config.json.Trees;
import securebrowser.e2e.rig.Agent;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;
import securebrowser.e2e.rig.Run;
import securebrowser.e2e.rig.Wire;
import securebrowser.mcp.Protocol;
import securebrowser.mcp.ToolCall;

/** Clients of the HTTP transport that dawdle or vanish. */
@Tag("long")
class SlowClientsTest {
  @AutoClose private final Machine machine = Machine.installed();
  private final App app = new App();
  private final String profile = machine.signedIn(app, "{'idle_seconds': 5}", "");
  private final Wire server =
      new Wire(machine.asDev("exec secure-browser serve --port 0 --profile " + profile));
  private final int port = Integer.parseInt(Agent.find(server.line(), ":(\\d+)/mcp"));
  private final String token = machine.dev("cat .config/secure-browser/http-token").ok();

  @AfterEach
  void stop() {
    server.process.children().forEach(ProcessHandle::destroyForcibly);
    app.close();
    machine.requireNothingLeft();
  }

  @Test
  void slowOnesAreDropped_andHoldUpNobody() throws IOException {
    String open = request("browser_navigate", Trees.object().put("url", app.origin()));
    // More than the kernel's buffers take.
    int large = 12_000_000;
    String script = "() => 'a b '.repeat(" + large / 4 + ")";
    try (Socket deaf = send(request("browser_evaluate", Trees.object().put("function", script)))) {
      assertThat(new String(deaf.getInputStream().readNBytes(12), UTF_8)).endsWith("200");
      try (Socket head = send(open.substring(0, 30));
          Socket body = send(open.substring(0, open.length() - 9))) {
        assertThat(answerTo(open)).contains("Welcome");
        assertThat(head.getInputStream().readAllBytes()).isEmpty();
        assertThat(body.getInputStream().readAllBytes()).isEmpty();
      }
      Machine.eventually(
          "no thread waits for a client",
          () -> threads().noneMatch(name -> name.matches("http|http-answer")));
      assertThat(deaf.getInputStream().readAllBytes().length).isBetween(1, large);
    }
  }

  @Test
  void callOfOneThatVanishesIsCancelled_andItsSessionEndsWhenIdle() throws IOException {
    CompletableFuture<Boolean> gone = new CompletableFuture<>();
    String url =
        app.on(
            "/held",
            visit -> {
              gone.join();
              visit.html("<h1>Arrived</h1>");
            });
    try (Socket client = send(request("browser_navigate", Trees.object().put("url", url)))) {
      Machine.eventually("the call runs", () -> !app.visitsTo("/held").isEmpty());
      client.setSoLinger(true, 0);
    }
    machine.awaitCancelledCall(profile);
    gone.complete(true);
    assertThat(answerTo(request("browser_navigate", Trees.object().put("url", app.origin()))))
        .contains("Welcome");
    assertThat(app.visitsTo("/held")).hasSize(1);
    Machine.eventually(
        "the session ends", () -> machine.root("pgrep -u pwagent,pwgate,pwbrowser").status() == 1);
  }

  private Stream<String> threads() {
    long pid = server.process.children().findFirst().orElseThrow().pid();
    return Run.of(List.of("ps", "-L", "-o", "comm=", "-p", Long.toString(pid)), "").ok().lines();
  }

  private String answerTo(String request) throws IOException {
    try (Socket client = send(request)) {
      return new String(client.getInputStream().readAllBytes(), UTF_8);
    }
  }

  private Socket send(String text) throws IOException {
    Socket socket = new Socket();
    socket.setReceiveBufferSize(4096);
    socket.setSoTimeout(120_000);
    socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
    socket.getOutputStream().write(text.getBytes(UTF_8));
    return socket;
  }

  private String request(String tool, JsonNode arguments) {
    ObjectNode params = Trees.object().put("name", tool).set("arguments", arguments);
    params
        .putObject("_meta")
        .put(Protocol.VERSION_KEY, Protocol.MODERN)
        .put(ToolCall.STRUCTURED, tool.equals("browser_evaluate"))
        .putObject("io.modelcontextprotocol/clientCapabilities");
    String body = Wire.message(1, "tools/call", params);
    return String.join(
        "\r\n",
        "POST /mcp HTTP/1.1",
        "Host: localhost",
        "Connection: close",
        "Authorization: Bearer " + token,
        "MCP-Protocol-Version: " + Protocol.MODERN,
        "Mcp-Method: tools/call",
        "Mcp-Name: " + tool,
        "Content-Length: " + body.length(),
        "",
        body);
  }
}
