package securebrowser.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import java.util.List;
import java.util.Optional;
import securebrowser.common.Arguments;
import securebrowser.common.Origin;
import securebrowser.common.ProfileName;
import securebrowser.common.Records;
import securebrowser.common.SiteName;
import securebrowser.config.Urls;
import securebrowser.config.json.Trees;

/**
 * A site file that a command writes.
 *
 * @param secrets {@link References}, or {@link #HUMAN}
 */
@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
public record DraftSite(
    String origin,
    Optional<String> loginUrl,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> loginOrigins,
    Optional<ProfileName> profile,
    Object secrets) {
  private static final String HUMAN = "human";

  /** Where a site's secrets are kept. */
  public record References(Optional<String> username, Optional<String> totp, String password) {
    /** In the built-in store, under the site's name. */
    public static References local(SiteName site, boolean username, boolean totp) {
      String prefix = "local:" + site + ".";
      return new References(
          username ? Optional.of(prefix + "username") : Optional.empty(),
          totp ? Optional.of(prefix + "totp") : Optional.empty(),
          prefix + "password");
    }
  }

  /** A site at an address as a person writes it, where a person signs in. */
  public static DraftSite at(
      String address, List<String> loginOrigins, Optional<ProfileName> profile) {
    String url = address.contains("://") ? address : "https://" + address;
    Origin origin =
        Urls.originOf(url)
            .orElseThrow(
                () ->
                    new Arguments.Wrong(
                        "--url is no web address; write it like https://app.example.com/login"));
    Optional<String> loginUrl =
        Optional.of(Urls.restOf(url)).filter(rest -> rest.length() > 1).map(rest -> origin + rest);
    return new DraftSite(origin.toString(), loginUrl, loginOrigins, profile, HUMAN);
  }

  public DraftSite with(References references) {
    return new DraftSite(origin, loginUrl, loginOrigins, profile, references);
  }

  public byte[] bytes() {
    return (Trees.pretty(Records.tree(this)) + "\n").getBytes(UTF_8);
  }
}
