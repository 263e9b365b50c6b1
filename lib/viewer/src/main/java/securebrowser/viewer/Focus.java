package securebrowser.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.Optional;
import securebrowser.common.Failure;
import securebrowser.common.Records;
import securebrowser.config.Resources;

/**
 * What {@link #SCRIPT} says of one frame.
 *
 * @param typing whether a text field has the focus
 * @param selection the selected text, if the frame has the focus
 * @param spot where the focus is, if this is the main frame
 * @param picker a list or a calendar that is open. To answer it, send {@link Input#ESCAPE}, which
 *     closes Chromium's own, and then run {@link #PICK}.
 */
public record Focus(
    boolean typing,
    @JsonSetter(nulls = Nulls.AS_EMPTY) String selection,
    Optional<Spot> spot,
    Optional<Question> picker) {
  public static final String SCRIPT = Resources.text(Focus.class, "focus.js");
  public static final String PICK = Resources.text(Focus.class, "pick.js");
  public static final Focus NONE = new Focus(false, "", Optional.empty(), Optional.empty());
  private static final int MAX_CHARS = 4 << 20;
  private static final int MAX_SELECTION = 100_000;

  /** An element's box in the page's own pixels. The {@code id} differs for another element. */
  public record Spot(double id, double x, double y, double width, double height) {}

  /** {@code json} comes from the page, and the frame's {@code url} from the browser. */
  public static Focus parse(String json, String url) {
    try {
      Focus reported =
          json.length() > MAX_CHARS ? NONE : Records.read(json.getBytes(UTF_8), Focus.class);
      // A part of the text would pass for the whole.
      String selection = reported.selection.length() > MAX_SELECTION ? "" : reported.selection;
      return new Focus(
          reported.typing,
          selection,
          reported.spot,
          reported.picker.flatMap(picker -> picker.asPickerOf(url)));
    } catch (Failure tamperedWith) {
      return NONE;
    }
  }
}
