package securebrowser.cli.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import securebrowser.cli.client.LocalExchange;
import securebrowser.cli.client.Transport;
import securebrowser.common.ProfileName;
import securebrowser.common.SafeFiles;
import securebrowser.config.Layout;
import securebrowser.config.json.Trees;
import securebrowser.mcp.Protocol;

class FlowToolHostTest {
  private static final Layout LAYOUT =
      Layout.parse(Path.of("/none"), "EXCHANGE=/none".getBytes(UTF_8));

  @TempDir Path directory;

  /** Starts a gate that answers the handshake, and nothing else. */
  private record Greeting(boolean signedOut) implements Transport {
    @Override
    public Process start(String launcher, List<String> arguments) {
      String reply =
          "{\"id\":1,\"result\":{\"instructions\":"
              + Trees.quote(Protocol.instructions(signedOut))
              + "}}";
      String script = "read -r hello; printf '%s\\n' \"$0\"; cat >/dev/null";
      return SafeFiles.orFail("start", new ProcessBuilder("sh", "-c", script, reply)::start);
    }

    @Override
    public void checkRefusal(String errors) {}
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void whereNoProfileIsNamed_theGateSaysWhetherItIsSignedOut(boolean signedOut) {
    try (FlowToolHost host =
        new FlowToolHost(
            LAYOUT,
            new Greeting(signedOut),
            List.of(),
            new LocalExchange(directory),
            Optional.empty())) {
      host.gate();
      assertThat(host.instructions()).contains(signedOut ? "is signed out" : "already signed in");
    }
  }

  @Test
  void beforeAGateIsStarted_theProfileSaysIt() {
    try (FlowToolHost host =
        new FlowToolHost(
            LAYOUT, new Greeting(false), ProfileName.ANONYMOUS, new LocalExchange(directory))) {
      assertThat(host.instructions()).contains("is signed out");
    }
  }
}
