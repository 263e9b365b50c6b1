package securebrowser.browser;

import securebrowser.common.ProfileName;
import securebrowser.settings.Config;
import securebrowser.settings.UserJson;

/** Reads profiles, with the defaults of config.json. */
public final class Profiles {
  private Profiles() {}

  public static Profile load(Config config, ProfileName name) {
    return Profile.parse(name, config.profileFile(name), defaults(config));
  }

  /** Checks what would become a profile's file; {@code file} is its name in errors. */
  public static Profile parse(Config config, ProfileName name, String file, byte[] content) {
    return Profile.parse(name, UserJson.parse(file, content), defaults(config));
  }

  private static UserJson defaults(Config config) {
    return config
        .settings()
        .only(BrowserSettings.keysWith("default_profile", "force_profile", "guard_roots"));
  }
}
