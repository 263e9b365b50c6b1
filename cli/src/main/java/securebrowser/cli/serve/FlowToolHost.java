package securebrowser.cli.serve;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import securebrowser.cli.action.Actions;
import securebrowser.cli.action.Flow;
import securebrowser.cli.action.NamedFlow;
import securebrowser.cli.client.GateConnection;
import securebrowser.cli.client.GateClient;
import securebrowser.cli.client.Sudo;
import securebrowser.common.Failure;
import securebrowser.common.config.Config;
import securebrowser.common.config.Layout;
import securebrowser.common.json.Json;
import securebrowser.mcp.RpcError;
import securebrowser.mcp.ToolCall;
import securebrowser.mcp.ToolHost;

/**
 * The gate's tools, with the flow tools beside them. The gate starts on first use, and again if it
 * ends.
 */
final class FlowToolHost implements ToolHost, AutoCloseable {
  private static final String RUN = "secure_run";

  private final Layout layout;
  private final List<String> gateArguments;
  private @Nullable GateConnection gate;
  private boolean closed;

  FlowToolHost(Layout layout, List<String> gateArguments) {
    this.layout = layout;
    this.gateArguments = gateArguments;
  }

  @Override
  public Json tools() {
    Json tools = Json.array(gate().tools().items());
    Json steps =
        Json.object()
            .put("type", "array")
            .put(
                "items",
                Json.object()
                    .put("type", "object")
                    .put("required", Json.array().add("action"))
                    .put(
                        "properties",
                        Json.object()
                            .put(
                                "action",
                                Json.object()
                                    .put("type", "string")
                                    .put("enum", Json.strings(Actions.names())))));
    tools.add(
        entry(
            RUN,
            "Runs many steps in one call, such as [{\"action\":\"goto\",\"url\":\"...\"},{\"action\":\"text_content\",\"selector\":\"h1\"}], and stops at the first failure. Times are in ms. Actions: "
                + Actions.summary(),
            Json.object()
                .put("type", "object")
                .put("properties", Json.object().put("steps", steps))
                .put("required", Json.array().add("steps"))
                .put("additionalProperties", false)));
    for (String name : Config.namesIn(NamedFlow.directory(layout))) {
      try {
        flow(name).ifPresent(flow -> tools.add(entry(name, flow.description(), flow.schema())));
      } catch (Failure e) {
        System.err.println("secure-browser: " + Failure.describe(e));
      }
    }
    return tools;
  }

  @Override
  public Json call(ToolCall call) {
    try {
      Optional<NamedFlow> named = flow(call.name());
      if (named.isEmpty() && !call.name().equals(RUN)) {
        return gate().call(call);
      }
      if (named.isEmpty() && !call.arguments().members().keySet().equals(Set.of("steps"))) {
        throw new RpcError(RpcError.INVALID_PARAMS, RUN + " takes one argument, steps");
      }
      Flow flow =
          named
              .map(found -> found.with(call.arguments()))
              .orElseGet(() -> Flow.of(call.arguments().get("steps")));
      Json outcome = flow.run(gate(), Optional.empty(), call.cancelled(), () -> {});
      boolean success = outcome.get("success").isTrue();
      return ToolCall.textResult(
          outcome
              .put("next", named.filter(any -> success).map(NamedFlow::next).orElse(Json.MISSING))
              .toString(),
          !success);
    } catch (RpcError e) {
      throw e;
    } catch (Failure e) {
      return ToolCall.textResult(Failure.describe(e), true);
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (gate != null) {
      gate.close();
    }
  }

  synchronized GateConnection gate() {
    if (closed) {
      throw new Failure("this session has ended; start a new one");
    }
    if (gate == null || !gate.isAlive()) {
      gate = GateClient.start(Sudo.of(layout), gateArguments);
    }
    return gate;
  }

  // The gate's names are reserved, so that no flow can stand in for one of its tools.
  private Optional<NamedFlow> flow(String name) {
    return name.matches("(?!browser_|secure_)[A-Za-z0-9][\\w.-]{0,63}")
        ? NamedFlow.installed(layout, name)
        : Optional.empty();
  }

  private static Json entry(String name, String description, Json schema) {
    return Json.object()
        .put("name", name)
        .put("description", description)
        .put("inputSchema", schema)
        .put(
            "annotations",
            Json.object()
                .put("readOnlyHint", false)
                .put("destructiveHint", true)
                .put("openWorldHint", true));
  }
}
