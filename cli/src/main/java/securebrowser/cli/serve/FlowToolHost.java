package securebrowser.cli.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import securebrowser.cli.action.Flow;
import securebrowser.cli.action.FlowOutcome;
import securebrowser.cli.action.NamedFlow;
import securebrowser.cli.client.ExchangeAccess;
import securebrowser.cli.client.GateConnection;
import securebrowser.cli.client.RestartingGate;
import securebrowser.cli.client.Transport;
import securebrowser.common.Failure;
import securebrowser.common.ProfileName;
import securebrowser.common.Text;
import securebrowser.common.TrustedFiles;
import securebrowser.config.Layout;
import securebrowser.config.json.Trees;
import securebrowser.console.JsonOutput;
import securebrowser.mcp.Protocol;
import securebrowser.mcp.RpcError;
import securebrowser.mcp.ToolCall;
import securebrowser.mcp.ToolHost;
import securebrowser.mcp.ToolResult;
import securebrowser.mcp.Truncation;
import securebrowser.mcp.table.Action;
import securebrowser.mcp.table.Wording;

/** The gate's tools, with the flow tools beside them. */
final class FlowToolHost implements ToolHost, AutoCloseable {
  private static final String RUN = "secure_run";
  private static final int MAX_NAME = 200;

  private final Layout layout;
  private final RestartingGate gate;
  private final ExchangeAccess exchange;
  private final Optional<Project> project;
  private String firstInstructions = "";

  /** For a client whose files are not this user's. */
  FlowToolHost(Layout layout, Transport route, ProfileName profile, ExchangeAccess exchange) {
    this(layout, route, List.of("--profile=" + profile), exchange, Optional.empty());
    // A handshake over HTTP starts no gate.
    firstInstructions = Protocol.instructions(profile.isAnonymous());
  }

  FlowToolHost(
      Layout layout,
      Transport route,
      List<String> gateArguments,
      ExchangeAccess exchange,
      Optional<Project> project) {
    this.exchange = exchange;
    this.project = project;
    this.layout = layout;
    this.gate = new RestartingGate(route, gateArguments, "An MCP client");
  }

  @Override
  public ArrayNode tools() {
    ArrayNode tools = gate().tools();
    tools.add(
        entry(
            RUN,
            "Runs many steps in one call, such as [{\"action\":\"goto\",\"url\":\"...\"},{\"action\":\"text_content\",\"selector\":\"h1\"}], and stops at the first failure. Times are in ms. Actions: "
                + Stream.of(Action.values()).map(Action::summary).collect(joining(" ")),
            runSchema()));
    for (String name : TrustedFiles.jsonNamesIn(NamedFlow.directory(layout))) {
      try {
        flow(name).ifPresent(flow -> tools.add(entry(name, flow.description(), flow.schema())));
      } catch (Failure e) {
        System.err.println("secure-browser: " + Failure.describe(e));
      }
    }
    return tools;
  }

  @Override
  public ToolResult call(ToolCall call) {
    try {
      Optional<NamedFlow> named = flow(call.name());
      if (named.isEmpty() && !call.name().equals(RUN)) {
        return gate(call.cancelled()).call(call);
      }
      if (named.isEmpty() && !(call.arguments().size() == 1 && call.arguments().has("steps"))) {
        throw new RpcError(RpcError.INVALID_PARAMS, RUN + " takes one argument, steps");
      }
      Flow flow =
          named
              .map(found -> found.with(call.arguments()))
              .orElseGet(() -> Flow.of(call.arguments().get("steps")));
      FlowOutcome outcome =
          flow.run(
                  gate(call.cancelled()), Wording.MCP, Optional.empty(), call.cancelled(), () -> {})
              .withAdviceOf(named);
      return ToolResult.ofText(fitting(JsonOutput.of(outcome)), !outcome.success());
    } catch (RpcError e) {
      throw e;
    } catch (Failure e) {
      return ToolResult.ofText(Failure.describe(e), true);
    }
  }

  /** Where no profile was named, only the gate knows which one it got. */
  @Override
  public String instructions() {
    return gate.latest().map(GateConnection::instructions).orElse(firstInstructions);
  }

  @Override
  public void greeted(String name) {
    gate.rename(Text.oneLine(name, MAX_NAME));
  }

  @Override
  public void close() {
    gate.close();
  }

  GateConnection gate() {
    return gate(new CompletableFuture<>());
  }

  private GateConnection gate(CompletableFuture<Boolean> cancelled) {
    GateConnection connection = gate.connect(cancelled);
    return project.isPresent() ? new ProjectGate(connection, project.get()) : connection;
  }

  // The gate's names are reserved, so that no flow can stand in for one of its tools.
  private Optional<NamedFlow> flow(String name) {
    return name.matches("(?!browser_|secure_)[A-Za-z0-9][\\w.-]{0,63}")
        ? NamedFlow.installed(layout, name)
        : Optional.empty();
  }

  /** What is too long for a client stays JSON, and says where the whole is. */
  private String fitting(String outcome) {
    if (Truncation.bytes(outcome) <= Truncation.MAX_REPLY_BYTES) {
      return outcome;
    }
    byte[] whole = outcome.getBytes(UTF_8);
    String file = exchange.stage("result.json", whole.length, new ByteArrayInputStream(whole));
    String how = project.isPresent() ? "; secure_save copies that file into the project" : "";
    ObjectNode shown = ((ObjectNode) Trees.parse(outcome)).retain("success", "code");
    return JsonOutput.of(
        shown
            .put("cut", "The result is too long. All of it is in " + file + how)
            .put("start", Truncation.to(outcome, Truncation.MAX_REPLY_BYTES / 3)));
  }

  private static ObjectNode runSchema() {
    ObjectNode schema = Trees.object().put("type", "object");
    ObjectNode step =
        schema.putObject("properties").putObject("steps").put("type", "array").putObject("items");
    step.put("type", "object").putArray("required").add("action");
    step.putObject("properties").putObject("action").put("type", "string");
    schema.putArray("required").add("steps");
    return schema.put("additionalProperties", false);
  }

  private static ObjectNode entry(String name, String description, JsonNode schema) {
    ObjectNode tool =
        Trees.object().put("name", name).put("description", description).set("inputSchema", schema);
    tool.putObject("annotations")
        .put("readOnlyHint", false)
        .put("destructiveHint", true)
        .put("openWorldHint", true);
    return tool;
  }
}
