package securebrowser.cli.proof;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import securebrowser.cli.system.Host;
import securebrowser.cli.system.Terminal;
import securebrowser.common.Failure;
import securebrowser.common.json.Json;

/** Tries the known routes to a secret against the installed system. */
@Command(
    name = "verify",
    description =
        "Try the known routes to a secret, with canaries. With sudo, the signed-in ones too.")
public final class VerifyCommand implements Callable<Integer> {
  @Option(names = "--json", description = "Print JSON.")
  private boolean json;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Json rows = Json.array();
    try (TemporaryParts stage = new TemporaryParts()) {
      Routes routes = new Routes(stage);
      routes.signedOut().forEach((name, holds) -> rows.add(row(name, holds)));
      if (Host.isRoot()) {
        routes.signIn();
      }
      routes
          .signedIn()
          .forEach(
              (name, holds) ->
                  rows.add(
                      Host.isRoot()
                          ? row(name, holds)
                          : Json.object()
                              .put("result", "skip")
                              .put("route", name)
                              .put("detail", "needs sudo, to register a site")));
    }
    Terminal.list(rows, json, "", "result", "route", "detail");
    return rows.items().stream().anyMatch(row -> row.get("result").asString().equals("FAIL"))
        ? 1
        : 0;
  }

  private static Json row(String name, Callable<Boolean> holds) {
    Json row = Json.object().put("result", "FAIL").put("route", name);
    try {
      return holds.call() ? row.put("result", "pass") : row;
    } catch (Exception e) {
      return row.put("detail", Failure.describe(e));
    }
  }
}
