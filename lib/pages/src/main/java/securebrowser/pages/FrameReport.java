package securebrowser.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.stream.IntStream;
import securebrowser.common.Records;
import securebrowser.config.Resources;

/** What {@link #SCRIPT} reports of one frame, as the JSON in its {@code facts}. */
public record FrameReport(List<ControlFacts> controls, String text, PageFacts signs) {
  public static final String SCRIPT = Resources.text(FrameReport.class, "survey.js");
  public static final FrameReport NOT_LOADED = new FrameReport(List.of(), "", PageFacts.NOT_LOADED);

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
