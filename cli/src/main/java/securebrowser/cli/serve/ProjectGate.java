package securebrowser.cli.serve;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import securebrowser.cli.client.GateConnection;
import securebrowser.common.Failure;
import securebrowser.config.Resources;
import securebrowser.config.json.Trees;
import securebrowser.mcp.RpcError;
import securebrowser.mcp.ToolCall;
import securebrowser.mcp.ToolResult;
import securebrowser.mcp.table.Wording;

/** A gate whose uploads also take the project's files, and which can save a file there. */
record ProjectGate(GateConnection gate, Project project) implements GateConnection {
  private static final String SAVE = "secure_save";
  private static final Set<String> UPLOADS =
      Set.of("browser_file_upload", "browser_drop", "secure_act");
  // The gate's limit for one call, which it would apply only after everything was copied.
  private static final int MAX_FILES = 200;
  private static final String NAME_IT = "a file of the project is given as ./PATH";

  @Override
  public ArrayNode tools() {
    ArrayNode tools = gate.tools();
    for (JsonNode tool : tools) {
      ((ObjectNode) tool).put("description", advised(tool.path("description").asText()));
    }
    return tools.add(Trees.parse(Resources.text(ProjectGate.class, "save-tool.json")));
  }

  @Override
  public ToolResult call(ToolCall call) {
    if (call.name().equals(SAVE)) {
      return save(call.arguments());
    }
    Optional<ProjectOutput> output =
        ProjectOutput.of(call.arguments().path("filename").asText(), project);
    if (output.isPresent()) {
      return output.get().saved(gate.call(call));
    }
    JsonNode paths = call.arguments().path("paths");
    if (!UPLOADS.contains(call.name()) || !paths.isArray()) {
      return gate.call(call);
    }
    if (paths.size() > MAX_FILES) {
      throw new Failure("one call takes at most " + MAX_FILES + " files; send them in parts");
    }
    List<String> staged = new ArrayList<>();
    try {
      ObjectNode arguments = call.arguments().deepCopy();
      ArrayNode inExchange = arguments.putArray("paths");
      for (JsonNode path : paths) {
        if (project.claims(path.asText()) && !call.cancelled().isDone()) {
          staged.add(project.stage(path.asText()));
          inExchange.add(staged.get(staged.size() - 1));
        } else {
          inExchange.add(path);
        }
      }
      ToolResult result =
          gate.call(
              new ToolCall(
                  call.name(), arguments, call.structured(), call.changes(), call.cancelled()));
      return result.isError() && !call.structured()
          ? ToolResult.ofText(advised(result.text()), true)
          : result;
    } finally {
      staged.forEach(this::discard);
    }
  }

  @Override
  public Optional<UnaryOperator<String>> saverTo(String name) {
    return ProjectOutput.of(name, project).map(output -> output::save);
  }

  @Override
  public void close() {
    gate.close();
  }

  private ToolResult save(ObjectNode arguments) {
    if (!arguments.path("file").isTextual()
        || arguments.size() != (arguments.path("to").isTextual() ? 2 : 1)) {
      throw new RpcError(RpcError.INVALID_PARAMS, SAVE + " takes the text file, and optionally to");
    }
    return ToolResult.ofText(
        "Saved as "
            + project.save(arguments.path("file").asText(), arguments.path("to").asText(".")),
        false);
  }

  // A copy that stays behind must not turn an upload that happened into a failure.
  private void discard(String staged) {
    try {
      project.discard(staged);
    } catch (Failure e) {
      System.err.println("secure-browser: " + Failure.describe(e));
    }
  }

  // A sandboxed shell cannot follow the gate's own advice.
  private static String advised(String text) {
    return text.replace(Wording.stagingAdvice("it"), NAME_IT)
        .replace(Wording.stagingAdvice("one"), NAME_IT)
        .replace(
            "result in the exchange directory",
            "result in the exchange, or as ./PATH in the project");
  }
}
