package securebrowser.cli.admin;

import java.util.Collections;
import securebrowser.browser.Profiles;
import securebrowser.common.Failure;
import securebrowser.settings.Config;
import securebrowser.settings.Site;

/** What every change of a site file goes through before it is written. */
final class SiteReview {
  private SiteReview() {}

  /** Refuses what cannot work beside the other sites, and returns what the person must agree to. */
  static String of(Site site, Config config) {
    Profiles.load(config, site.profile());
    StringBuilder review = new StringBuilder(Exposure.of(site));
    for (Site other : config.sites().of(site.profile())) {
      if (other.name().equals(site.name()) || site.hasSameSecrets(other)) {
        continue;
      }
      if (other.origin().equals(site.origin())) {
        throw new Failure(
            "the site %s already signs in to %s in the profile %s, and a browser is one account on an origin; use a profile for this account: sudo secure-browser profile add %s, and then give --profile %4$s, or \"profile\" in the file"
                .formatted(other.name(), site.origin(), site.profile(), site.name()));
      }
      if ((site.shareLoginOrigins() || other.shareLoginOrigins())
          && !Collections.disjoint(site.origins(), other.origins())) {
        review
            .append("\n  Warning: the site ")
            .append(other.name())
            .append(
                " has the same identity provider. If it is another account, the agent's browser gets neither's session there.");
      }
    }
    return review.toString();
  }
}
