package securebrowser.config.browser;

import java.util.List;
import java.util.stream.Stream;
import securebrowser.config.Rule;
import securebrowser.config.UserJson;

/**
 * The keys {@code other_sites} and {@code trusted_origins}.
 *
 * @param answer what happens when a session that has seen a signed-in page would take something to
 *     an unregistered origin
 * @param trusted the origins for which that is never asked
 */
public record OtherSites(Rule.Effect answer, List<OriginPattern> trusted) {
  public static final String TRUSTED = "trusted_origins";
  private static final int MAX_TRUSTED = 1000;

  /** A profile's answer replaces that of config.json, and its origins add to those. */
  static OtherSites parse(UserJson profile, UserJson defaults) {
    return new OtherSites(
        profile.getOr("other_sites", defaults).choice(Rule.Effect.ASK),
        Stream.of(defaults, profile).flatMap(OtherSites::trustedIn).toList());
  }

  public boolean allowAsMuchAs(OtherSites before) {
    return answer == Rule.Effect.ALLOW
        || (answer.compareTo(before.answer) <= 0 && trusted.containsAll(before.trusted));
  }

  private static Stream<OriginPattern> trustedIn(UserJson file) {
    UserJson list = file.get(TRUSTED);
    if (list.items().size() > MAX_TRUSTED) {
      throw list.error(
          "at most " + MAX_TRUSTED + " are allowed; join some as https://*.example.com");
    }
    return list.list(OriginPattern::parse).stream();
  }
}
