package securebrowser.common;

/** The name of a site: its file in sites.d, without the ending. */
public record SiteName(String value) {
  public SiteName {
    Names.check("site", value);
  }

  @Override
  public String toString() {
    return value;
  }
}
