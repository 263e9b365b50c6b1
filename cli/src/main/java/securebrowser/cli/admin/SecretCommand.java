package securebrowser.cli.admin;

import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import securebrowser.cli.system.Host;
import securebrowser.cli.system.Terminal;
import securebrowser.common.SecretRef;
import securebrowser.common.json.Json;

/** The built-in store. */
@Command(
    name = "secret",
    description = "With sudo: manage the built-in store, which site files name as local:NAME.")
public final class SecretCommand {
  @Command(description = "Store a secret, from a hidden prompt or standard input.")
  void set(@Parameters(paramLabel = "NAME") String name) throws IOException, InterruptedException {
    Host.requireRoot();
    SecretRef ref = new SecretRef("local:" + name.replaceFirst("^local:", ""));
    Host.person(Terminal.secret("Value of " + ref), "secret-set", ref.path());
    System.out.println("Stored " + ref);
  }

  @Command(description = "Delete a secret.")
  void rm(@Parameters(paramLabel = "NAME") String name) throws IOException, InterruptedException {
    Host.person("secret-rm", name.replaceFirst("^local:", ""));
    System.out.println("Deleted " + name);
  }

  @Command(description = "List the secrets' names.")
  void ls(@Option(names = "--json", description = "Print JSON.") boolean json)
      throws IOException, InterruptedException {
    Json names = Json.parse(Host.person("secret-ls"));
    (json ? List.of(names.toString()) : names.asStrings()).forEach(System.out::println);
  }
}
