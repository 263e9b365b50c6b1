package securebrowser.keeper;

import java.math.BigDecimal;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import securebrowser.common.ProfileName;
import securebrowser.common.Text;
import securebrowser.common.config.Config;
import securebrowser.common.config.Site;
import securebrowser.common.request.Messages;
import securebrowser.common.state.SavedLogins;
import securebrowser.common.state.SignIn;
import securebrowser.common.state.StateItem;
import securebrowser.keeper.logins.LoginFiles;

/** What a caller may know of the sites: names, hosts, times and states, never a value. */
final class SiteList {
  private SiteList() {}

  /** Every site, or one profile's, and the site files that are broken. */
  static List<Messages.SiteRow> of(Config config, Optional<ProfileName> profile, Clock clock) {
    Config.Sites sites = config.sites();
    Map<ProfileName, SavedLogins> loaded = new HashMap<>();
    List<Messages.SiteRow> rows = new ArrayList<>();
    for (Site site : profile.map(sites::of).orElse(sites.usable())) {
      rows.add(
          row(
              site,
              loaded.computeIfAbsent(
                  site.profile(), name -> new LoginFiles(config.layout().logins(name)).load()),
              clock.instant()));
    }
    sites
        .broken()
        .forEach(
            (name, problem) ->
                rows.add(
                    new Messages.SiteRow(
                        name,
                        Optional.empty(),
                        Optional.empty(),
                        "broken",
                        Optional.empty(),
                        Optional.empty(),
                        List.of(),
                        Optional.of(problem))));
    return rows;
  }

  private static Messages.SiteRow row(Site site, SavedLogins logins, Instant now) {
    Optional<SignIn> signIn = logins.signIn(site.name());
    Collection<StateItem> items = logins.stateOf(site.name()).items();
    boolean lapsed =
        items.stream()
            .map(item -> item.content().expires().map(BigDecimal::doubleValue).orElse(-1.0))
            .allMatch(expires -> expires > 0 && expires < (double) now.getEpochSecond());
    return new Messages.SiteRow(
        site.name().value(),
        Optional.of(site.origin().toString()),
        Optional.of(site.profile().value()),
        signIn.isEmpty() ? "signed out" : lapsed ? "expired" : "signed in",
        signIn.map(known -> known.signedInAt().truncatedTo(ChronoUnit.SECONDS)),
        Optional.of(
            site.refusesScript(signIn.map(SignIn::scriptReadable).orElse(false))
                ? "refused"
                : "allowed"),
        items.stream()
            .filter(item -> !item.belongsTo(site.origin()))
            .map(item -> Text.oneLine(item.domain().replaceFirst("^\\.", ""), 255))
            .distinct()
            .sorted()
            .toList(),
        Optional.empty());
  }
}
