package securebrowser.viewer;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;

/**
 * What the viewer shows of the page.
 *
 * @param data a JPEG in Base64
 * @param width in the page's own pixels, to which the mouse's position is scaled
 */
public record Picture(String data, int width, int height) {
  /** DevTools' event {@code Page.screencastFrame}. */
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Frame(String data, Metadata metadata) {
    public Picture picture() {
      return new Picture(data, metadata.deviceWidth(), metadata.deviceHeight());
    }
  }

  /** The size of a frame. */
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Metadata(int deviceWidth, int deviceHeight) {}
}
