package securebrowser.config;

import java.util.Optional;
import securebrowser.common.ProfileName;
import securebrowser.common.SiteName;

/**
 * What a person's "always" asks root to add to the settings.
 *
 * @param site whose file gets it; empty for the profile's
 * @param text an allow rule, or for {@code trusted_origins} an origin
 * @param before the rule that it must precede; empty for the end of the list
 */
public record Permit(
    ProfileName profile, Optional<SiteName> site, String text, Optional<String> before) {
  public boolean addsARule() {
    return text.contains(" ");
  }

  public String place() {
    return site.map(name -> "the site " + name).orElse("the profile " + profile);
  }
}
