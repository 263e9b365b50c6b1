package securebrowser.common;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;

/** The name of a site: its file in sites.d, without the ending. */
public record SiteName(@JsonValue String value) {
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public SiteName {
    Names.check("site", value);
  }

  @Override
  public String toString() {
    return value;
  }
}
