package securebrowser.cli.action;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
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
import securebrowser.cli.system.Host;
import securebrowser.common.ProfileName;
import securebrowser.common.json.Json;

/** One task on one page, in a throwaway session. */
@Command(name = "page", description = "Do one thing with a page, in a throwaway session.")
public final class PageCommand implements Callable<Integer> {
  private enum Task {
    SCREENSHOT,
    CONTENT,
    PDF,
    SCRAPE,
    EVAL
  }

  @Parameters(index = "0", paramLabel = "screenshot|content|pdf|scrape|eval")
  private Task task = Task.CONTENT;

  @Parameters(index = "1", paramLabel = "URL")
  private String url = "";

  @Parameters(
      index = "2",
      arity = "0..1",
      paramLabel = "PATH|SCRIPT",
      description = "Where to save, or what to evaluate.")
  private Optional<String> operand = Optional.empty();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "PATH",
      description = "Where to save; by default the exchange.")
  private Optional<String> output = Optional.empty();

  @Option(names = "--selector", paramLabel = "SEL", description = "Only this element.")
  private Optional<String> selector = Optional.empty();

  @Option(
      names = "--wait-for",
      paramLabel = "SEL",
      description = "First wait until this is visible.")
  private Optional<String> waitFor = Optional.empty();

  @Option(
      names = "--field",
      paramLabel = "NAME=SELECTOR",
      description = "For scrape; may be repeated.")
  private Map<String, String> fields = new LinkedHashMap<>();

  @Option(names = "--full", description = "For screenshot: the whole page.")
  private boolean full;

  @Option(names = "--profile", paramLabel = "NAME", description = "The profile.")
  private Optional<ProfileName> profile = Optional.empty();

  @Option(names = "--json", description = "Print JSON.")
  private boolean json;

  @Override
  public Integer call() {
    Json last =
        Json.object()
            .put("action", task.name().toLowerCase(Locale.ROOT))
            .put("full_page", full ? Json.of(true) : Json.MISSING);
    operand
        .or(() -> output)
        .ifPresent(text -> last.put(task == Task.EVAL ? "expression" : "path", text));
    if (task == Task.SCRAPE && fields.isEmpty()) {
      last.put("fields", Json.object().put("text", selector.orElse("body")));
    } else {
      selector.ifPresent(only -> last.put("selector", only));
      fields.forEach(
          (name, field) -> last.put("fields", last.get("fields").copy().put(name, field)));
    }
    Json steps = Json.array().add(Json.object().put("action", "goto").put("url", url));
    waitFor.ifPresent(
        wanted ->
            steps.add(
                Json.object()
                    .put("action", "wait_for")
                    .put("selector", wanted)
                    .put("timeout", 30_000)));
    Flow flow = Flow.of(steps.add(last));
    try (GateConnection gate = GateClient.start(Host.layout(), profile)) {
      Json outcome =
          flow.run(
              gate, Optional.of(Path.of("").toAbsolutePath()), new CompletableFuture<>(), () -> {});
      if (outcome.has("error")) {
        throw new CodedFailure(
            outcome.get("code").asString(),
            outcome.get("error").asString().replaceFirst("^step \\d+ \\(\\w+\\): ", ""));
      }
      outcome.get("steps").items().stream()
          .flatMap(step -> step.get("notes").asStrings().stream())
          .distinct()
          .forEach(note -> System.err.println("note: " + note));
      Action action = Actions.named(last.get("action").asString());
      System.out.println(
          Results.show(
              action,
              Json.object()
                  .put(
                      action.result(),
                      outcome.get("steps").get(steps.items().size() - 1).get("result")),
              json));
      return 0;
    }
  }
}
