package securebrowser.cli.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import securebrowser.cli.system.Host;
import securebrowser.cli.system.JsonOption;
import securebrowser.cli.system.JsonOutput;
import securebrowser.cli.system.Programs;
import securebrowser.cli.system.Prompts;
import securebrowser.common.Records;
import securebrowser.common.SecretRef;

/** The built-in store. */
@Command(
    name = "secret",
    description = "With sudo: manage the built-in store, which site files name as local:NAME.")
public final class SecretCommand {
  @Command(description = "Store a secret, from a hidden prompt or standard input.")
  void set(@Parameters(paramLabel = "NAME") String name) throws IOException, InterruptedException {
    Host.requireRoot();
    SecretRef ref = new SecretRef("local:" + name.replaceFirst("^local:", ""));
    Programs.person(Prompts.secret("Value of " + ref), "secret-set", ref.path());
    System.out.println("Stored " + ref);
  }

  @Command(description = "Delete a secret.")
  void rm(@Parameters(paramLabel = "NAME") String name) throws IOException, InterruptedException {
    Programs.person("secret-rm", name.replaceFirst("^local:", ""));
    System.out.println("Deleted " + name);
  }

  @Command(description = "List the secrets' names.")
  void ls(@Mixin JsonOption json) throws IOException, InterruptedException {
    List<String> names =
        List.of(Records.read(Programs.person("secret-ls").getBytes(UTF_8), String[].class));
    (json.isGiven() ? List.of(JsonOutput.of(names)) : names).forEach(System.out::println);
  }
}
