package securebrowser.gate.mask;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.util.Optional;

/** As {@link PageText}, for a value of whatever shape the page gave it. */
public final class PageValue {
  private final JsonNode value;

  private PageValue(JsonNode value) {
    this.value = value;
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static PageValue of(JsonNode value) {
    return new PageValue(value.isMissingNode() ? NullNode.instance : value);
  }

  /** Empty unless the value is one string. */
  public Optional<PageText> text() {
    return Optional.ofNullable(value.textValue()).map(PageText::of);
  }

  JsonNode raw() {
    return value;
  }
}
