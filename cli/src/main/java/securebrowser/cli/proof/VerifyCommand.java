package securebrowser.cli.proof;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import securebrowser.console.Host;
import securebrowser.console.JsonOption;
import securebrowser.console.TextTable;

/** Tries the known routes to a secret against the installed system. */
@Command(
    name = "verify",
    description =
        "Try the known routes to a secret, with canaries. With sudo, the signed-in ones too.")
public final class VerifyCommand implements Callable<Integer> {

  @Mixin private JsonOption json = new JsonOption();

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<Probe.Row> rows = new ArrayList<>();
    try (TemporaryParts parts = new TemporaryParts()) {
      Agent agent = new Agent(parts.gate());
      CanarySite site = parts.serve(parts.id, true);
      new SignedOutProbes(parts, agent, site).routes().forEach(route -> rows.add(route.attempt()));
      SignedInProbes signedIn = new SignedInProbes(parts, agent, site);
      boolean root = Host.isRoot();
      if (root) {
        signedIn.signIn();
      }
      for (List<Probe> routes :
          List.of(
              signedIn.routes(),
              new UserProbes(parts, agent, site).routes(),
              new KeeperProbes(parts, site).routes())) {
        routes.forEach(
            route ->
                rows.add(root ? route.attempt() : route.skip("needs sudo, to register a site")));
      }
    }
    TextTable.print(rows, json.isGiven(), "", "result", "route", "detail");
    return rows.stream().anyMatch(Probe.Row::failed) ? 1 : 0;
  }
}
