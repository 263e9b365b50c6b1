package securebrowser.cli.action;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import securebrowser.cli.client.BrowserOption;
import securebrowser.cli.client.GateConnection;
import securebrowser.cli.client.ProfileOption;
import securebrowser.cli.shell.SessionGate;
import securebrowser.common.Arguments;
import securebrowser.common.Names;
import securebrowser.config.UserJson;
import securebrowser.config.json.Trees;
import securebrowser.console.CodedFailure;
import securebrowser.console.ErrorOutput;
import securebrowser.console.Host;
import securebrowser.console.JsonOption;
import securebrowser.console.JsonOutput;
import securebrowser.mcp.table.Wording;

/** Runs a flow from the shell. */
@Command(
    name = "run",
    description =
        "Run a flow: a JSON file, - for standard input, or a name in flows.d. Stops at the first failure.")
public final class RunCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "FILE|-|NAME")
  private String source = "";

  @Option(
      names = "--param",
      paramLabel = "NAME=VALUE",
      description = "A parameter of the flow; may be repeated.")
  private Map<String, String> parameters = new LinkedHashMap<>();

  @Option(
      names = "--session",
      paramLabel = "NAME",
      description = "Use that session's browser, not a throwaway one.")
  private Optional<String> session = Optional.empty();

  @Mixin private ProfileOption profile = new ProfileOption();
  @Mixin private BrowserOption browser = new BrowserOption();

  @Option(
      names = "--record",
      paramLabel = "NAME",
      description = "Save the requests, masked, for: secure-browser network show NAME")
  private Optional<String> record = Optional.empty();

  @Option(
      names = {"--record-filter", "--filter"},
      paramLabel = "TEXT",
      description = "Record only URLs that contain this.")
  private String filter = "";

  @Option(
      names = "--junit",
      paramLabel = "FILE",
      description = "Write a JUnit report of the expect steps.")
  private Optional<Path> junit = Optional.empty();

  @Mixin private JsonOption json = new JsonOption();

  @Override
  public Integer call() throws IOException {
    record.ifPresent(name -> Names.check("recording", name));
    if (session.isPresent() && browser.isGiven()) {
      throw new Arguments.Wrong(
          "a flow uses the browser that its --session has; choose that with: secure-browser open URL --session NAME --browser NAME");
    }
    Optional<NamedFlow> named =
        source.matches("\\w[\\w.-]*") && !Files.isRegularFile(Path.of(source))
            ? NamedFlow.installed(Host.layout(), source)
            : Optional.empty();
    Flow flow;
    if (named.isPresent()) {
      flow = filled(named.get());
    } else {
      UserJson file =
          UserJson.parse(source.equals("-") ? "standard input" : source, Host.read(source));
      named = file.json().has("steps") ? Optional.of(new NamedFlow(file)) : named;
      if (named.isEmpty() && !parameters.isEmpty()) {
        throw new Arguments.Wrong(
            "this flow is a plain list, and takes no --param; write it as {\"parameters\": {...}, \"steps\": [...]}");
      }
      flow = named.map(this::filled).orElseGet(() -> new Flow(file));
    }
    FlowOutcome outcome;
    try (GateConnection gate =
        session.isPresent()
            ? new SessionGate(session.get(), profile.name())
            : browser.connect(Host.layout(), profile.name(), "secure-browser run")) {
      Recording recording = new Recording(gate, filter);
      outcome =
          flow.run(
              gate,
              json.isGiven() ? Wording.MCP : Wording.SHELL,
              Optional.of(Path.of("").toAbsolutePath()),
              new CompletableFuture<>(),
              record.isPresent() ? recording::collect : () -> {});
      if (record.isPresent()) {
        recording.save(record.get());
      }
    }
    print(outcome.withAdviceOf(named));
    if (junit.isPresent()) {
      Files.writeString(junit.get(), JunitReport.of(source, flow, outcome));
    }
    return outcome.success() ? 0 : outcome.needsApproval() ? 3 : 1;
  }

  private Flow filled(NamedFlow flow) {
    ObjectNode values = Trees.object();
    parameters.forEach((name, text) -> values.set(name, flow.parse(name, text)));
    return flow.with(values);
  }

  private void print(FlowOutcome outcome) {
    if (json.isGiven()) {
      System.out.println(JsonOutput.of(outcome));
      return;
    }
    for (StepOutcome step : outcome.steps()) {
      String shown = step.result().map(RunCommand::summary).orElse("failed");
      System.out.println(step.step() + ". " + step.action() + ": " + ErrorOutput.harmless(shown));
      step.notes().forEach(note -> System.err.println("note: " + note));
    }
    outcome
        .next()
        .ifPresent(next -> System.out.println("Next: " + (next.isTextual() ? next.asText() : "")));
    if (!outcome.success()) {
      ErrorOutput.fail(
          new CodedFailure(outcome.code().orElseThrow(), outcome.error().orElseThrow()), false);
    }
  }

  private static String summary(JsonNode result) {
    JsonNode shown = result.has("url") ? result.get("url") : result;
    return shown.isObject() && shown.isEmpty() ? "done" : JsonOutput.plain(shown);
  }
}
