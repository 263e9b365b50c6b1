package securebrowser.config.browser;

import java.util.List;
import java.util.Optional;
import securebrowser.common.Origin;
import securebrowser.common.ProfileName;
import securebrowser.config.Rule;
import securebrowser.config.Rules;
import securebrowser.config.UserJson;

/**
 * A profile: whose logins a session sees, and under which rules.
 *
 * @param logins the profile whose sites and logins it uses: itself, or its {@code logins_from}
 * @param allowedOrigins empty for no allow-list; an empty list allows the profile's sites only
 * @param tools empty for every ordinary tool
 * @param extraTools tools that would expose a login, so for the anonymous profile only
 * @param display the X display of a visible window, for the anonymous profile only
 */
public record Profile(
    ProfileName name,
    ProfileName logins,
    Rules rules,
    Optional<List<OriginPattern>> allowedOrigins,
    List<OriginPattern> blockedOrigins,
    boolean readOnly,
    List<Rule> readOnlyExceptions,
    OtherSites otherSites,
    Optional<List<String>> tools,
    List<String> extraTools,
    Optional<String> display,
    BrowserSettings browser) {

  static Profile parse(ProfileName name, UserJson json, UserJson defaults) {
    json.only(
        BrowserSettings.keysWith(
            "logins_from",
            "rules",
            "writes",
            "allowed_origins",
            "blocked_origins",
            "read_only",
            "read_only_exceptions",
            "other_sites",
            OtherSites.TRUSTED,
            "tools",
            "extra_tools",
            "display"));
    for (String key : List.of("extra_tools", "display")) {
      if (json.get(key).isPresent() && !name.isAnonymous()) {
        throw json.get(key).error("would expose a login; it is for profiles.d/anonymous.json only");
      }
    }
    BrowserSettings browser = BrowserSettings.parse(json, defaults);
    if (name.isAnonymous() && json.get("proxy").get("password").isPresent()) {
      throw json.get("proxy").error("the anonymous profile gets no secret; remove the password");
    }
    ProfileName logins = json.get("logins_from").optional(ProfileName::new).orElse(name);
    if (name.isAnonymous() != logins.isAnonymous()) {
      throw json.get("logins_from").error("the anonymous profile has no logins; remove the key");
    }
    return new Profile(
        name,
        logins,
        Rules.ofProfile(json),
        ifPresent(json.get("allowed_origins")).map(list -> list.list(OriginPattern::parse)),
        json.get("blocked_origins").list(OriginPattern::parse),
        json.get("read_only").flag(false),
        json.get("read_only_exceptions").list(Rule::parseException),
        OtherSites.parse(json, defaults),
        ifPresent(json.get("tools")).map(list -> list.list(tool -> tool)),
        json.get("extra_tools").list(tool -> tool),
        json.get("display").text(),
        browser);
  }

  /** Whether {@code allowed_origins} names the origin. */
  public boolean lists(Origin origin) {
    return allowedOrigins.orElse(List.of()).stream().anyMatch(pattern -> pattern.matches(origin));
  }

  /** This profile with the keys that a running browser can take over from a newer edition. */
  public Profile withRulesOf(Profile newer) {
    return new Profile(
        name,
        logins,
        newer.rules,
        allowedOrigins,
        blockedOrigins,
        readOnly,
        readOnlyExceptions,
        newer.otherSites,
        tools,
        extraTools,
        display,
        browser);
  }

  private static Optional<UserJson> ifPresent(UserJson json) {
    return json.isPresent() ? Optional.of(json) : Optional.empty();
  }
}
