package securebrowser.common;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;

/** The name of a profile: its file in profiles.d, without the ending. */
public record ProfileName(@JsonValue String value) {
  public static final ProfileName DEFAULT = new ProfileName("default");
  public static final ProfileName ANONYMOUS = new ProfileName("anonymous");

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public ProfileName {
    Names.check("profile", value);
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
