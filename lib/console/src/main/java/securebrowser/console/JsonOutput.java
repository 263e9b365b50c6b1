package securebrowser.console;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.util.Optional;
import java.util.regex.Pattern;
import securebrowser.common.Records;
import securebrowser.config.json.Trees;

/** Data as commands print it. */
public final class JsonOutput {
  private record Success(boolean success, Object data, JsonNode error, Optional<String> changes) {}

  private static final Pattern HALF_PAIR = Pattern.compile("\\p{Cs}");

  private JsonOutput() {}

  /** A record, or a list of records, on one line. */
  public static String of(Object data) {
    // Half a surrogate pair, which a page's text can hold, has no form in UTF-8.
    return HALF_PAIR
        .matcher(Trees.text(Records.tree(data)))
        .replaceAll(half -> "\\\\u" + Integer.toHexString(half.group().charAt(0)));
  }

  /** The same in the envelope of the browser commands. */
  public static String success(Object data) {
    return success(data, Optional.empty());
  }

  public static String success(Object data, Optional<String> changes) {
    return of(new Success(true, data, NullNode.instance, changes));
  }

  /** A string without its quotes, and any other value as JSON. */
  public static String plain(JsonNode value) {
    return value.isTextual() ? value.asText() : Trees.text(value);
  }
}
