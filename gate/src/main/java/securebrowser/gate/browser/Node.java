package securebrowser.gate.browser;

import com.fasterxml.jackson.annotation.JsonAnySetter;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import java.util.Map;
import java.util.Optional;
import securebrowser.gate.mask.PageText;
import securebrowser.gate.mask.PageValue;

/**
 * One node of the accessibility tree. Its role and ref are Playwright's words, not the page's.
 *
 * @param cursor present if the pointer shows that it can be clicked
 * @param other its states, such as checked, among whatever else Playwright reports
 */
public record Node(
    String role,
    int depth,
    Optional<PageText> name,
    Optional<PageText> text,
    Optional<PageText> url,
    Optional<PageText> placeholder,
    Optional<String> ref,
    Optional<String> cursor,
    Optional<Box> box,
    Optional<More> more,
    @JsonAnySetter Map<String, PageValue> other) {
  /**
   * What page/tree.js and its helpers add. The last five come only in a detailed tree.
   *
   * @param columns how many a cell spans, and so for {@code rows}
   * @param column the one that a cell states, from 1
   * @param gap how many columns ahead of a cell hold invisible ones
   * @param hint what tells a control with no words apart
   * @param icon the picture that is all of a cell
   * @param value where a bar or a slider stands, or the files that a field holds
   * @param objection why the browser has just refused a field's value
   * @param look how the element has changed in the last action
   * @param handled whether a plain box seems to take clicks or drags
   * @param unsure whether the page may have changed in a way that nothing reports
   * @param partial whether untouched rows were taken from the last tree
   */
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record More(
      Optional<Integer> columns,
      Optional<Integer> rows,
      Optional<Integer> column,
      Optional<Integer> gap,
      Optional<PageText> hint,
      Optional<PageText> icon,
      Optional<PageText> value,
      Optional<PageText> objection,
      Optional<PageText> look,
      boolean unsure,
      boolean partial,
      boolean handled,
      Optional<PageText> href,
      boolean inline,
      boolean ordered,
      boolean preformatted,
      Optional<Integer> statedRows) {}

  /** In CSS pixels. */
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Box(long x, long y, long width, long height) {}
}
