package securebrowser.cli.proof;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import securebrowser.cli.system.Host;
import securebrowser.cli.system.JsonOption;
import securebrowser.cli.system.Table;
import securebrowser.common.Failure;

/** Tries the known routes to a secret against the installed system. */
@Command(
    name = "verify",
    description =
        "Try the known routes to a secret, with canaries. With sudo, the signed-in ones too.")
public final class VerifyCommand implements Callable<Integer> {
  private record Row(String result, String route, Optional<String> detail) {}

  @Mixin private JsonOption json = new JsonOption();

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<Row> rows = new ArrayList<>();
    try (TemporaryParts parts = new TemporaryParts()) {
      Routes routes = new Routes(parts);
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
                          : new Row("skip", name, Optional.of("needs sudo, to register a site"))));
    }
    Table.print(rows, json.isGiven(), "", "result", "route", "detail");
    return rows.stream().anyMatch(row -> row.result().equals("FAIL")) ? 1 : 0;
  }

  private static Row row(String name, Callable<Boolean> holds) {
    try {
      return new Row(holds.call() ? "pass" : "FAIL", name, Optional.empty());
    } catch (Exception e) {
      return new Row("FAIL", name, Optional.of(Failure.describe(e)));
    }
  }
}
