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
    @JsonAnySetter Map<String, PageValue> other) {
  /** In CSS pixels. */
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Box(long x, long y, long width, long height) {}
}
