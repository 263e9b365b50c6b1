package securebrowser.keeper;

import java.nio.file.Files;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import securebrowser.common.Failure;
import securebrowser.common.ProfileName;
import securebrowser.common.config.Config;
import securebrowser.common.config.Site;
import securebrowser.gate.watch.RunningGate;
import securebrowser.common.state.SavedLogins;
import securebrowser.keeper.logins.LoginFiles;
import securebrowser.common.state.SignIn;

/** What a caller may know of the secrets user's side: names, times and states, never a value. */
public record Reports(Config config) {
  /** Every site, or one profile's, with its state. */
  public Json sites(Optional<ProfileName> profile) {
    Config.Sites sites = config.sites();
    Json list = Json.array();
    for (Site site : profile.map(sites::of).orElse(sites.usable())) {
      SavedLogins saved = LoginFiles.of(config.layout(), site.profile()).load();
      Optional<SignIn> signIn = saved.signIn(site.name());
      boolean lapsed =
          saved.stateOf(site.name()).items().stream()
              .allMatch(
                  item -> {
                    double expires = item.json().get("expires").asDouble(-1);
                    return expires > 0 && expires < (double) Instant.now().getEpochSecond();
                  });
      list.add(
          Json.object()
              .put("name", site.name().value())
              .put("origin", site.origin().toString())
              .put("profile", site.profile().value())
              .put("state", signIn.isEmpty() ? "signed out" : lapsed ? "expired" : "signed in")
              .put(
                  "last_sign_in",
                  signIn
                      .map(
                          known ->
                              Json.of(
                                  known.signedInAt().truncatedTo(ChronoUnit.SECONDS).toString()))
                      .orElse(Json.NULL))
              .put(
                  "evaluate",
                  site.refusesScript(signIn.map(SignIn::scriptReadable).orElse(false))
                      ? "refused"
                      : "allowed"));
    }
    sites
        .broken()
        .forEach(
            (name, problem) ->
                list.add(
                    Json.object()
                        .put("name", name)
                        .put("state", "broken")
                        .put("problem", problem)));
    return list;
  }

  Json profiles() {
    List<RunningGate> live = RunningGate.list(config.layout());
    Json list = Json.array();
    for (String name : config.profileNames()) {
      Json entry = Json.object().put("name", name);
      try {
        ProfileName profile = config.profile(new ProfileName(name)).name();
        entry
            .put(
                "sites", Json.strings(config.sites().of(profile).stream().map(Site::name).toList()))
            .put(
                "last_use",
                RunningGate.lastUse(config.layout(), profile)
                    .map(time -> Json.of(time.truncatedTo(ChronoUnit.SECONDS).toString()))
                    .orElse(Json.NULL));
      } catch (Failure e) {
        entry.put("problem", Failure.describe(e));
      }
      list.add(
          entry.put(
              "in_use_by",
              Json.strings(
                  live.stream()
                      .filter(session -> session.profile().value().equals(name))
                      .map(RunningGate::caller)
                      .toList())));
    }
    return list;
  }

  Json status() {
    return Json.object().put("token", Files.exists(config.layout().tokenFile()));
  }
}
