package securebrowser.cli.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import securebrowser.cli.client.LoginRunner;
import securebrowser.common.Arguments;
import securebrowser.common.Failure;
import securebrowser.common.ProfileName;
import securebrowser.config.Config;
import securebrowser.config.browser.Profile;
import securebrowser.config.browser.Profiles;
import securebrowser.console.Host;
import securebrowser.console.JsonOption;
import securebrowser.console.TextTable;

/** Profiles. */
@Command(name = "profile", description = "List profiles, or with sudo add, change or remove one.")
public final class ProfileCommand {
  /**
   * A broken profile has a problem in place of its sites and last use.
   *
   * @param lastUse a time, or JSON's null if it was never used
   */
  @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
  record Row(
      String name,
      Optional<List<String>> sites,
      @JsonSetter(nulls = Nulls.SET) @Nullable JsonNode lastUse,
      Optional<String> problem,
      List<String> inUseBy) {}

  @Command(description = "List the profiles, with their sites, last use and users.")
  void ls(@Mixin JsonOption json) {
    TextTable.print(
        rows(), json.isGiven(), "", "name", "sites", "last_use", "in_use_by", "problem");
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
    Profiles.parse(Host.config(), name, source.orElse(name.value()), content);
    StoreChecks.require(source.orElse(name.value()), content);
    SettingsFile.of(name).write(content);
    System.out.println("Wrote " + file(name));
  }

  @Command(
      description =
          "Change a profile's rules or what it may take to other sites, and keep its comments.")
  void set(
      @Parameters(paramLabel = "NAME") ProfileName name,
      @Mixin RuleOptions rules,
      @Mixin OtherSitesOptions others)
      throws IOException {
    if (!rules.isGiven() && !others.isGiven()) {
      throw new Arguments.Wrong(
          "give --rule, --remove-rule, --writes, --other-sites, --trust or --untrust");
    }
    Host.requireRoot();
    if (!Host.config().profileNames().contains(name.value())) {
      throw unknown(name);
    }
    SettingsFile file = SettingsFile.of(name);
    byte[] content = others.applyTo(file.path(), rules.applyTo(file.path(), file.read()));
    Profile profile = Profiles.parse(Host.config(), name, "the changed profile", content);
    file.write(content);
    System.out.println(Exposure.of(profile) + "\nChanged the profile " + name + ".");
  }

  @Command(description = "Remove a profile and its sessions. Refused while it is in use.")
  void rm(@Parameters(paramLabel = "NAME") ProfileName name) throws IOException {
    Host.requireRoot();
    Config config = Host.config();
    if (name.isDefault() || name.isAnonymous() || config.choose(Optional.empty()).equals(name)) {
      throw new Failure(
          "the profile "
              + name
              + " is built in, or is default_profile in config.json, and cannot be removed");
    }
    if (!Files.exists(file(name))) {
      throw unknown(name);
    }
    List<Row> rows = rows();
    if (rows.stream()
        .anyMatch(row -> row.name().equals(name.value()) && !row.inUseBy().isEmpty())) {
      throw new Failure(
          "the profile " + name + " is in use; see who by with: secure-browser profile ls");
    }
    for (Row row : rows) {
      if (row.problem().isEmpty()
          && !row.name().equals(name.value())
          && Profiles.load(config, new ProfileName(row.name())).logins().equals(name)) {
        throw new Failure(
            "the profile " + row.name() + " uses these logins; remove its logins_from first");
      }
    }
    SecretsHome.deleteLogins(name);
    SettingsFile.of(name).delete();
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

  private static Failure unknown(ProfileName name) {
    return new Failure("unknown profile " + name + "; list them with: secure-browser profile ls");
  }

  private static List<Row> rows() {
    return List.of(LoginRunner.installed().report("--profiles", Row[].class));
  }

  private static Path file(ProfileName name) {
    return Host.config().fileOf(name);
  }
}
