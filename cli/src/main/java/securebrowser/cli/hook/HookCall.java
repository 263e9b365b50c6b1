package securebrowser.cli.hook;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import securebrowser.common.Failure;
import securebrowser.config.json.Trees;

/**
 * The tool call that a client asks about, in that client's own form. The form is told from the
 * input, since Cursor and VS Code also run the hooks in Claude Code's settings.
 */
record HookCall(JsonNode input) {
  // Of Claude Code and Codex, Gemini, Cursor, and VS Code. The launcher has the same list.
  private static final Set<String> SHELLS =
      Set.of("Bash", "run_shell_command", "Shell", "run_in_terminal");

  /** The line that the call gives a shell, if it does. */
  Optional<String> shellLine() {
    if (event().equals("beforeShellExecution")) {
      return Optional.of(words(input.path("command")));
    }
    return SHELLS.contains(tool())
        ? Optional.of(words(input.path("tool_input").path("command")))
        : Optional.empty();
  }

  /** The tool's name. Where a client names the server apart, it is spelt as Claude Code would. */
  String tool() {
    JsonNode context = input.path("mcp_context");
    if (context.has("server_name")) {
      return mcpName(text(context.path("server_name")), context);
    }
    if (event().equals("beforeMCPExecution")) {
      // Cursor may put a server's scope before its name. An older one sends only the command.
      return mcpName(
          input
              .path("mcp_server_name")
              .asText("")
              .replaceFirst("^(user|project-\\d+-.*)-(?=playwright-secure$)", ""),
          input);
    }
    return text(input.path("tool_name"));
  }

  /** The command that starts the tool's MCP server, or nothing if the client does not say. */
  String serverCommand() {
    JsonNode server = event().equals("beforeMCPExecution") ? input : input.path("mcp_context");
    return Stream.concat(Stream.of(server.path("command")), server.path("args").valueStream())
        .map(word -> word.asText(""))
        .collect(joining(" "));
  }

  /** Where the agent works, as far as the client says. */
  List<String> directories() {
    return Stream.concat(Stream.of(input.path("cwd")), input.path("workspace_roots").valueStream())
        .map(directory -> directory.asText(""))
        .filter(directory -> !directory.isEmpty())
        .toList();
  }

  /** Codex refuses keys that it does not know, so each client gets only its own. */
  ObjectNode denial(String reason) {
    return switch (event()) {
      case "BeforeTool" -> Trees.object().put("decision", "deny").put("reason", reason);
      case "preToolUse", "beforeShellExecution", "beforeMCPExecution" ->
          Trees.object()
              .put("permission", "deny")
              .put("user_message", reason)
              .put("agent_message", reason);
      default ->
          Trees.object()
              .set(
                  "hookSpecificOutput",
                  Trees.object()
                      .put("hookEventName", "PreToolUse")
                      .put("permissionDecision", "deny")
                      .put("permissionDecisionReason", reason));
    };
  }

  private String event() {
    return input.path("hook_event_name").asText("");
  }

  private static String mcpName(String server, JsonNode call) {
    return "mcp__" + server + "__" + text(call.path("tool_name"));
  }

  private static String words(JsonNode command) {
    return command.isArray()
        ? command.valueStream().map(HookCall::text).collect(joining(" "))
        : text(command);
  }

  // A call that cannot be read must not pass for a harmless one.
  private static String text(JsonNode value) {
    if (!value.isTextual()) {
      throw new Failure(
          "expected string but found " + value.getNodeType().name().toLowerCase(Locale.ROOT));
    }
    return value.asText();
  }
}
