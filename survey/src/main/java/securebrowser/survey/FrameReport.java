package securebrowser.survey;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.stream.IntStream;
import securebrowser.common.Records;
import securebrowser.settings.Resources;

/** What {@link #SCRIPT} reports of one frame, as the JSON in its {@code facts}. */
public record FrameReport(List<Facts> controls, String text, Signs signs) {
  public static final String SCRIPT = Resources.text(FrameReport.class, "survey.js");
  public static final FrameReport NOT_LOADED = new FrameReport(List.of(), "", Signs.NOT_LOADED);

  public static FrameReport parse(String json) {
    return Records.read(json.getBytes(UTF_8), FrameReport.class);
  }

  /** Its controls, as those of the frame with this number. */
  public List<Control> controlsOf(int frame) {
    return IntStream.range(0, controls.size())
        .mapToObj(index -> new Control(frame, index, controls.get(index)))
        .toList();
  }
}
