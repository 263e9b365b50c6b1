package securebrowser.cli.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import securebrowser.cli.system.Host;
import securebrowser.cli.system.Terminal;
import securebrowser.common.Failure;
import securebrowser.common.ProfileName;
import securebrowser.common.config.Config;
import securebrowser.common.os.SafeFiles;

/** Profiles. */
@Command(name = "profile", description = "List profiles, or with sudo add or remove one.")
public final class ProfileCommand {
  @Command(description = "List the profiles, with their sites, last use and users.")
  void ls(@Option(names = "--json", description = "Print JSON.") boolean json) {
    Terminal.list(
        Host.helper().json("--profiles"),
        json,
        "",
        "name",
        "sites",
        "last_use",
        "in_use_by",
        "problem");
  }

  @Command(description = "Add a profile with no rules, or with those of a file.")
  void add(
      @Parameters(paramLabel = "NAME") ProfileName name,
      @Option(
              names = "--file",
              paramLabel = "FILE",
              description = "Its settings; they replace any that it has.")
          Optional<String> source)
      throws IOException {
    Host.requireRoot();
    if (source.isEmpty() && Files.exists(file(name))) {
      throw new Failure("the profile " + name + " exists; edit " + file(name) + ", or give --file");
    }
    byte[] content = source.map(Host::read).orElse("{}\n".getBytes(UTF_8));
    Host.config().parseProfile(name, source.orElse(name.value()), content);
    SafeFiles.replace(file(name), content, SafeFiles.PUBLIC);
    System.out.println("Wrote " + file(name));
  }

  @Command(description = "Remove a profile and its sessions. Refused while it is in use.")
  void rm(@Parameters(paramLabel = "NAME") ProfileName name)
      throws IOException, InterruptedException {
    Host.requireRoot();
    Config config = Host.config();
    if (name.isDefault() || name.isAnonymous() || config.choose(Optional.empty()).equals(name)) {
      throw new Failure(
          "the profile "
              + name
              + " is built in, or is default_profile in config.json, and cannot be removed");
    }
    if (!Files.exists(file(name))) {
      throw new Failure("unknown profile " + name + "; list them with: secure-browser profile ls");
    }
    Host.person("profile-rm", name.value());
    Files.delete(file(name));
    System.out.println("Removed the profile " + name + " and its sessions.");
    config
        .sites()
        .of(name)
        .forEach(
            site ->
                System.err.println(
                    "The site "
                        + site.name()
                        + " still names it; give that site another profile, or remove it."));
  }

  private static Path file(ProfileName name) {
    return Host.layout().profiles().resolve(name + ".json");
  }
}
