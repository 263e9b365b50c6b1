package securebrowser.cli.action;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import securebrowser.cli.client.CodedFailure;
import securebrowser.cli.client.GateConnection;
import securebrowser.cli.client.GateClient;
import securebrowser.cli.shell.ShellClient;
import securebrowser.cli.system.Host;
import securebrowser.cli.system.Terminal;
import securebrowser.common.Names;
import securebrowser.common.ProfileName;
import securebrowser.common.json.Json;
import securebrowser.common.json.UserJson;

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

  @Option(names = "--profile", paramLabel = "NAME", description = "The profile.")
  private Optional<ProfileName> profile = Optional.empty();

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

  @Option(names = "--json", description = "Print JSON.")
  private boolean json;

  @Override
  public Integer call() throws IOException {
    record.ifPresent(name -> Names.check("recording", name));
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
      flow = named.map(this::filled).orElseGet(() -> new Flow(file));
    }
    Json outcome;
    try (GateConnection gate =
        session.isPresent()
            ? ShellClient.gateOf(session.get(), profile)
            : GateClient.start(Host.layout(), profile)) {
      Recording recording = new Recording(gate, filter);
      outcome =
          flow.run(
              gate,
              Optional.of(Path.of("").toAbsolutePath()),
              new CompletableFuture<>(),
              record.isPresent() ? recording::collect : () -> {});
      if (record.isPresent()) {
        recording.save(record.get());
      }
    }
    print(
        outcome.put(
            "next",
            named
                .filter(any -> outcome.get("success").isTrue())
                .map(NamedFlow::next)
                .orElse(Json.MISSING)));
    if (junit.isPresent()) {
      Files.writeString(junit.get(), flow.junit(source, outcome));
    }
    return outcome.get("success").isTrue() ? 0 : 1;
  }

  private Flow filled(NamedFlow flow) {
    Json values = Json.object();
    parameters.forEach((name, text) -> values.put(name, flow.parse(name, text)));
    return flow.with(values);
  }

  private void print(Json outcome) {
    if (json) {
      System.out.println(outcome);
      return;
    }
    for (Json step : outcome.get("steps").items()) {
      Json result =
          step.get("result").has("url") ? step.get("result").get("url") : step.get("result");
      String shown =
          !step.get("success").isTrue()
              ? "failed"
              : result.equals(Json.object()) ? "done" : result.asString(result.toString());
      System.out.println(
          step.get("step")
              + ". "
              + step.get("action").asString()
              + ": "
              + Terminal.harmless(shown));
      step.get("notes").asStrings().forEach(note -> System.err.println("note: " + note));
    }
    if (outcome.has("next")) {
      System.out.println("Next: " + outcome.get("next").asString(""));
    }
    if (outcome.has("error")) {
      Terminal.fail(
          new CodedFailure(outcome.get("code").asString(), outcome.get("error").asString()), false);
    }
  }
}
