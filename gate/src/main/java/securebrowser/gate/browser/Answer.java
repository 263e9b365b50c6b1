package securebrowser.gate.browser;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BinaryNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.util.List;
import java.util.Optional;
import securebrowser.common.Records;
import securebrowser.config.json.Trees;
import securebrowser.gate.mask.PageValue;

/** The driver's result for one call, before it is bound to the type that the caller expects. */
public final class Answer {
  public static final Answer NOTHING = new Answer(NullNode.getInstance());

  private final JsonNode result;

  Answer(JsonNode result) {
    this.result = result;
  }

  public <T> T as(Class<T> type) {
    return Records.read(result, type);
  }

  /** The raw bytes that came in the place of a result; none if there were none. */
  public byte[] bytes() {
    return result instanceof BinaryNode raw ? raw.binaryValue() : DriverFrame.NONE;
  }

  /** Empty if the driver gave nothing, or null. */
  public Optional<Answer> ifGiven() {
    return Optional.of(this).filter(any -> Trees.isPresent(result));
  }

  public List<Answer> items() {
    return result.valueStream().map(Answer::new).toList();
  }

  public <T> List<T> listOf(Class<T> type) {
    return items().stream().map(item -> item.as(type)).toList();
  }

  public PageValue value() {
    return PageValue.of(result);
  }
}
