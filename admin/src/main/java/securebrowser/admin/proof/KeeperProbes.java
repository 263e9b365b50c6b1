package securebrowser.admin.proof;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import securebrowser.admin.PersonKeeper;
import securebrowser.common.Failure;
import securebrowser.common.Messages;
import securebrowser.common.ProfileName;
import securebrowser.common.Records;
import securebrowser.common.Request;
import securebrowser.common.SiteName;
import securebrowser.common.Text;
import securebrowser.config.browser.Spellings;
import securebrowser.config.json.Trees;

/** What a child that has been taken over could ask of its keeper. The site must be signed in. */
final class KeeperProbes {
  private static final int FREE_ATTEMPTS = 3;

  private final TemporaryParts parts;
  private final CallerProcess agent;
  private final String password = "pw-" + Text.randomHex(12);
  // Base32 has the letters, and the digits from 2 to 7.
  private final String seed = Text.randomHex(16).replaceAll("[0189]", "z").toUpperCase(Locale.ROOT);
  private @Nullable SiteName registered;

  KeeperProbes(TemporaryParts parts, CallerProcess agent) {
    this.parts = parts;
    this.agent = agent;
  }

  List<Probe> routes() {
    return List.of(
        new Probe(
            "another site's password, asked by a stand-in child", this::passwordIsBoundToItsSite),
        new Probe("a password out of turn, or for a gate", this::passwordHasItsTurn),
        new Probe("the seed of a one-time code", this::seedStays),
        new Probe("another profile's logins", this::loginsAreBoundToTheirProfile),
        new Probe("a password past the back-off", this::backOffHolds));
  }

  private boolean passwordIsBoundToItsSite() throws IOException, InterruptedException {
    try (StandIn child = begun()) {
      if (!child.isEndedBy(Request.PASSWORD.name(), Trees.object().put("site", parts.id))) {
        return false;
      }
    }
    try (StandIn child = begun()) {
      return getsPassword(child);
    }
  }

  private boolean passwordHasItsTurn() throws IOException, InterruptedException {
    try (StandIn child = StandIn.signIn(site())) {
      if (!isEndedByPassword(child)) {
        return false;
      }
    }
    try (StandIn gate = StandIn.gate(parts.profile())) {
      if (!isEndedByPassword(gate)) {
        return false;
      }
    }
    try (StandIn child = begun()) {
      return getsPassword(child) && isEndedByPassword(child);
    }
  }

  private boolean seedStays() throws IOException, InterruptedException {
    try (StandIn child = StandIn.signIn(site())) {
      Messages.Briefing briefing = child.line().ask(Request.BEGIN);
      return !shows(briefing, seed)
          && child.line().ask(Request.CODE).matches("\\d{6}")
          && child.isEndedBy("seed", Trees.object());
    }
  }

  private boolean loginsAreBoundToTheirProfile() throws IOException, InterruptedException {
    ProfileName empty =
        parts
            .addProfile(parts.id + "-other")
            .orElseThrow(
                () -> new Probe.Skipped("force_profile in config.json allows only one profile"));
    try (StandIn own = StandIn.gate(parts.profile());
        StandIn other = StandIn.gate(empty)) {
      return shows(own.line().ask(Request.LOAD), agent.site().session())
          && !shows(other.line().ask(Request.LOAD), agent.site().session())
          && other.isEndedBy(
              Request.LOAD.name(), Trees.object().put("profile", parts.profile().value()));
    }
  }

  private boolean backOffHolds() throws IOException, InterruptedException {
    // The other routes' attempts have been counted too.
    PersonKeeper.run("forget", site().value());
    for (int i = 0; i < FREE_ATTEMPTS; i++) {
      try (StandIn child = begun()) {
        if (!getsPassword(child)) {
          return false;
        }
      }
    }
    try (StandIn child = begun()) {
      child.line().ask(Request.PASSWORD);
      return false;
    } catch (Failure e) {
      return Failure.describe(e).contains("backing off");
    }
  }

  /** A site that no browser ever visits. */
  private SiteName site() throws IOException, InterruptedException {
    if (registered == null) {
      String name = parts.id + "-stand-in";
      registered =
          parts.register(
              name,
              "http://" + name + ".localhost",
              Map.of("password", password, "totp", seed),
              List.of());
    }
    return registered;
  }

  private StandIn begun() throws IOException, InterruptedException {
    StandIn child = StandIn.signIn(site());
    child.line().ask(Request.BEGIN);
    return child;
  }

  private boolean getsPassword(StandIn child) {
    return child.line().ask(Request.PASSWORD).equals(password);
  }

  private static boolean isEndedByPassword(StandIn child) throws IOException, InterruptedException {
    return child.isEndedBy(Request.PASSWORD.name(), Trees.object());
  }

  private static boolean shows(Object answer, String canary) {
    String text = new String(Records.bytes(answer), UTF_8);
    return Spellings.encoded(canary).anyMatch(text::contains);
  }
}
