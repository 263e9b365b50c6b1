package securebrowser.cli.shell;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.util.List;
import java.util.Optional;
import securebrowser.cli.client.GateConnection;
import securebrowser.cli.shell.SessionMessages.Call;
import securebrowser.cli.shell.SessionMessages.Called;
import securebrowser.cli.shell.SessionMessages.Printed;
import securebrowser.common.Failure;
import securebrowser.common.ProfileName;
import securebrowser.common.Records;
import securebrowser.mcp.ToolCall;
import securebrowser.mcp.ToolResult;

/** A shell session's gate, for a flow. Closing it leaves the session running. */
public record SessionGate(String session, Optional<ProfileName> profile) implements GateConnection {
  @Override
  public ToolResult call(ToolCall call) {
    Call request = new Call(call.name(), call.arguments(), profile.map(ProfileName::value));
    JsonNode answer = SessionLine.ask(session, request, List.of());
    if (!answer.has("result")) {
      throw new Failure(
          Records.read(answer, Printed.class).err().strip().replaceFirst("^secure-browser: ", ""));
    }
    return Records.read(answer, Called.class).result();
  }

  @Override
  public ArrayNode tools() {
    throw new Failure("a shell session lists no tools");
  }

  @Override
  public void close() {}
}
