package securebrowser.gate;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import securebrowser.common.Arguments;
import securebrowser.common.Failure;
import securebrowser.common.Names;
import securebrowser.common.ProfileName;
import securebrowser.common.config.Config;
import securebrowser.common.config.Layout;
import securebrowser.browser.Profile;
import securebrowser.common.json.Json;
import securebrowser.mcp.StdioServer;
import securebrowser.gate.exchange.Exchange;
import securebrowser.keeper.Audit;
import securebrowser.gate.watch.RunningGate;
import securebrowser.gate.browser.AgentBrowser;
import securebrowser.gate.policy.ToolPolicy;
import securebrowser.gate.reply.Changes;
import securebrowser.gate.tools.Call;

/**
 * {@code bin/mcp-server}: serves one client on standard input and output, until that input ends.
 */
public final class GateMain {
  private GateMain() {}

  public static void main(String[] words) {
    int status = 0;
    try {
      serve(new Arguments(words, "mcp-server [--profile NAME] [--task NAME]"));
    } catch (IOException | InterruptedException | RuntimeException e) {
      System.err.println("secure-browser: " + Failure.describe(e));
      status = e instanceof Arguments.Wrong ? 2 : 1;
    }
    System.exit(status);
  }

  private static void serve(Arguments arguments) throws IOException, InterruptedException {
    Optional<ProfileName> wanted = arguments.option("--profile", ProfileName::new);
    Optional<String> task = arguments.option("--task", name -> Names.check("task", name));
    arguments.end();
    Layout layout = Layout.installed();
    Config config = new Config(layout);
    Profile profile = config.profile(config.choose(wanted));
    ToolPolicy.of(profile); // A wrong tool list should fail the start, where the user sees it.
    RunningGate live =
        new RunningGate(
            Long.toString(ProcessHandle.current().pid()),
            profile.name(),
            System.getProperty("securebrowser.caller", ""),
            Instant.now());
    Audit audit =
        new Audit(
            layout.agentHome(),
            Clock.systemUTC(),
            Json.object()
                .put("caller", live.caller())
                .put("session", live.id())
                .put("profile", profile.name().value()));
    Gate gate =
        new Gate(
            new Call.Context(
                config,
                new AgentBrowser(config, profile),
                new Exchange(layout.exchange(), task),
                new Changes(),
                audit),
            profile.name(),
            live.socket(layout));
    Runtime.getRuntime().addShutdownHook(new Thread(gate::shutDown));
    FileChannel listed = live.register(layout, profile.browser().maxSessions());
    try (listed) {
      new StdioServer(gate, new FileOutputStream(FileDescriptor.out)).serve(System.in);
    }
  }
}
