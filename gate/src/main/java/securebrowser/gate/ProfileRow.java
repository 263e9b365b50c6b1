package securebrowser.gate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import com.fasterxml.jackson.databind.node.NullNode;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import securebrowser.common.Failure;
import securebrowser.common.ProfileName;
import securebrowser.common.Records;
import securebrowser.common.SiteName;
import securebrowser.config.Config;
import securebrowser.config.Site;
import securebrowser.config.browser.Profile;
import securebrowser.config.browser.Profiles;
import securebrowser.gate.watch.RunningGate;

/**
 * A profile as {@code bin/login --profiles} lists it. A broken one has a problem in place of its
 * sites and last use.
 *
 * @param lastUse a time, or JSON's null
 * @param inUseBy the caller of each running session
 */
@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
record ProfileRow(
    String name,
    Optional<List<SiteName>> sites,
    Optional<JsonNode> lastUse,
    Optional<String> problem,
    List<String> inUseBy) {
  static List<ProfileRow> all(Config config) {
    List<RunningGate> running = RunningGate.list(config.layout());
    Config.Sites sites = config.sites();
    return config.profileNames().stream().map(name -> of(name, config, sites, running)).toList();
  }

  private static ProfileRow of(
      String name, Config config, Config.Sites sites, List<RunningGate> running) {
    List<String> callers =
        running.stream()
            .filter(gate -> gate.profile().value().equals(name))
            .map(RunningGate::caller)
            .toList();
    try {
      Profile profile = Profiles.load(config, new ProfileName(name));
      JsonNode lastUse =
          RunningGate.lastUse(config.layout(), profile.name())
              .map(time -> Records.tree(time.truncatedTo(ChronoUnit.SECONDS)))
              .orElse(NullNode.instance);
      return new ProfileRow(
          name,
          Optional.of(sites.of(profile.logins()).stream().map(Site::name).toList()),
          Optional.of(lastUse),
          Optional.empty(),
          callers);
    } catch (Failure e) {
      return new ProfileRow(
          name, Optional.empty(), Optional.empty(), Optional.of(Failure.describe(e)), callers);
    }
  }
}
