package securebrowser.common;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Optional;

/** The name of a profile: its file in profiles.d, without the ending. */
public record ProfileName(@JsonValue String value) {
  public static final ProfileName DEFAULT = new ProfileName("default");
  public static final ProfileName ANONYMOUS = new ProfileName("anonymous");

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public ProfileName {
    Names.check("profile", value);
  }

  /** The profile of a session, given {@code default_profile} and {@code force_profile}. */
  public static ProfileName choose(
      Optional<ProfileName> wanted, Optional<ProfileName> preferred, boolean forced) {
    ProfileName standard = preferred.orElse(DEFAULT);
    if (forced && !wanted.orElse(standard).value.equals(standard.value)) {
      String rule = "force_profile in config.json allows only the profile " + standard;
      throw new Failure(rule + "; leave out --profile");
    }
    return wanted.orElse(standard);
  }

  /** Where in the secrets user's home its logins are saved. */
  public String loginsDirectory() {
    return isDefault() ? ".browser-profile" : ".browser-profiles/" + value;
  }

  public boolean isDefault() {
    return value.equals(DEFAULT.value);
  }

  public boolean isAnonymous() {
    return value.equals(ANONYMOUS.value);
  }

  @Override
  public String toString() {
    return value;
  }
}
