package securebrowser.e2e.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import securebrowser.config.json.Trees;
import securebrowser.e2e.rig.Agent;
import securebrowser.e2e.rig.Machine;
import securebrowser.e2e.rig.Wire;

/** One MCP server under measurement, with a count of its calls and the bytes that they returned. */
final class Contender implements AutoCloseable {
  final boolean stock;
  final double startMillis;
  int calls;
  int bytes;
  private final Wire wire;

  /**
   * The clock starts when a waiting shell is told to run the command, and stops at the tool list.
   */
  Contender(Machine machine, String command) {
    stock = !command.contains("sudo");
    wire = new Wire(machine.asDev("cd $(mktemp -d); echo; read -r; exec " + command));
    wire.line();
    long start = System.nanoTime();
    wire.send("")
        .ask(
            "initialize",
            Trees.parse(
                "{\"protocolVersion\":\"2025-11-25\",\"capabilities\":{},\"clientInfo\":{\"name\":\"bench\",\"version\":\"1\"}}"));
    wire.send("{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}");
    assertThat(wire.ask("tools/list", Trees.object()).get("result").get("tools")).isNotEmpty();
    startMillis = (System.nanoTime() - start) / 1e6;
  }

  static Contender ours(Machine machine) {
    return new Contender(machine, Machine.GATE);
  }

  static Contender stock(Machine machine, String flags) {
    return new Contender(
        machine,
        "I/driver/node I/driver/package/cli.js mcp --headless --isolated --executable-path $(command -v chromium) "
                .replace("I/", Machine.INSTALL + "/")
            + flags);
  }

  String call(String tool, JsonNode arguments) {
    JsonNode result =
        wire.ask("tools/call", Trees.object().put("name", tool).set("arguments", arguments))
            .get("result");
    String text = result.get("content").get(0).get("text").asText();
    assertThat(result.path("isError").asBoolean()).as(text).isFalse();
    calls++;
    bytes += text.getBytes(UTF_8).length;
    return text;
  }

  String call(String tool, String name, String value) {
    return call(tool, Trees.object().put(name, value));
  }

  /** Clicks and sees the result, which takes the stock server a second call. */
  String clickAndSee(String target) {
    String reply = call("browser_click", "target", target);
    return stock ? call("browser_snapshot", Trees.object()) : reply;
  }

  /** The summed resident memory, in MB, of those of its processes whose command line matches. */
  double megabytes(String regex) {
    return wire.process
        .descendants()
        .filter(process -> process.info().commandLine().orElse("").matches(regex))
        .mapToDouble(
            process -> {
              try {
                return Double.parseDouble(
                        Agent.find(
                            Files.readString(Path.of("/proc/" + process.pid() + "/status")),
                            "VmRSS:\\s*(\\d+)"))
                    / 1024;
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            })
        .sum();
  }

  @Override
  public void close() {
    wire.close();
  }
}
