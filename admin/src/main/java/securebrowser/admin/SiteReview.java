package securebrowser.admin;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import securebrowser.common.Failure;
import securebrowser.common.ProfileName;
import securebrowser.common.SecretRef;
import securebrowser.config.Config;
import securebrowser.config.Site;
import securebrowser.config.browser.Profiles;
import securebrowser.console.Host;

/**
 * What every change of a site file goes through before it is written.
 *
 * @param before the site as it is installed now, if it is and can be read
 */
record SiteReview(Config config, Site site, Optional<Site> before) {
  static SiteReview of(Site site) {
    Config config = Host.config();
    ProfileName owner = Profiles.load(config, site.profile()).logins();
    if (!owner.equals(site.profile())) {
      throw new Failure(
          "the profile %s uses the logins of %s, and has none of its own; give the site the profile %2$s"
              .formatted(site.profile(), owner));
    }
    return new SiteReview(
        config,
        site,
        config.sites().usable().stream().filter(old -> old.name().equals(site.name())).findFirst());
  }

  /**
   * Refuses a second account on an origin, unless this site is one already, and returns what the
   * person must agree to.
   */
  String text() {
    return text(Exposure.of(site));
  }

  /** The same, with other words for what the site file allows. */
  String text(String exposure) {
    List<String> lines = new ArrayList<>(List.of(exposure));
    for (Site other : config.sites().of(site.profile())) {
      if (clash(site, other) && before.filter(old -> clash(old, other)).isEmpty()) {
        throw new Failure(
            "the site %s already signs in to %s in the profile %s, and a browser is one account on an origin; use a profile for this account: run sudo secure-browser profile add %s, and then give site add --profile %4$s"
                .formatted(other.name(), site.origin(), site.profile(), site.name()));
      }
      if (mayBeTwoAccounts(site, other)
          && (site.shareLoginOrigins() || other.shareLoginOrigins())
          && !Collections.disjoint(site.origins(), other.origins())) {
        lines.add(
            "  Warning: the site %s has the same identity provider. If it is another account, the agent's browser gets neither's session there."
                .formatted(other.name()));
      }
    }
    if (before.isPresent() && !keepsPasskeys()) {
      lines.add(
          "  Any passkey of " + site.name() + " is deleted, since this may be another account.");
    }
    return String.join("\n", lines);
  }

  /**
   * A saved session was checked against the old site file, so it is forgotten unless it is to be
   * kept.
   */
  void install(byte[] content, boolean keepSession) throws IOException, InterruptedException {
    Path file = config.fileOf(site.name());
    if (!keepsPasskeys()) {
      SecretsHome.deletePasskeys(site.name());
    }
    if (!keepSession && Files.exists(file)) {
      PersonKeeper.run("forget", site.name().value());
    }
    SettingsFile.of(site.name()).write(content);
  }

  /** Whether a session that was saved before is still what the new file would save. */
  boolean keepsSession() {
    return before
        .filter(
            old ->
                old.origins().equals(site.origins())
                    && old.origin().equals(site.origin())
                    && old.shareLoginOrigins() == site.shareLoginOrigins()
                    && old.secrets().equals(site.secrets())
                    && old.profile().equals(site.profile())
                    && old.httpAuth() == site.httpAuth()
                    && old.steps().equals(site.steps()))
        .isPresent();
  }

  /** Passkeys are kept for the same account, and also if the installed file cannot be read. */
  private boolean keepsPasskeys() {
    Optional<SecretRef> name = site.secrets().flatMap(Site.Secrets::username);
    return before
        .map(
            old ->
                old.origin().equals(site.origin())
                    && (name.isEmpty()
                        || name.equals(old.secrets().flatMap(Site.Secrets::username))))
        .orElse(Files.exists(config.fileOf(site.name())));
  }

  private static boolean clash(Site one, Site other) {
    return one.origin().equals(other.origin())
        && one.profile().equals(other.profile())
        && mayBeTwoAccounts(one, other);
  }

  private static boolean mayBeTwoAccounts(Site one, Site other) {
    return !one.name().equals(other.name()) && !one.hasSameSecrets(other);
  }
}
