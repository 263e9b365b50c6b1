package securebrowser.config.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import securebrowser.common.Failure;
import securebrowser.common.Text;
import securebrowser.common.UserText;

/** Builds a tree from the parser's tokens, which is all that the way to tools/list needs. */
final class TreeReader {
  private static final int MAX_DEPTH = 100;
  private static final int MAX_VALUES = 1_000_000;
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  // The callers cap the size of the text. Keys are not pooled, so that a peer cannot grow the pool.
  static final JsonFactory STRICT =
      new JsonFactoryBuilder()
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .build();

  private final JsonParser parser;
  private final @Nullable Map<String, Integer> lines;
  private int values;

  private TreeReader(JsonParser parser, @Nullable Map<String, Integer> lines) {
    this.parser = parser;
    this.lines = lines;
  }

  /** With {@code lines} the text is a person's, and each value's line is noted by JSON pointer. */
  static JsonNode read(String text, @Nullable Map<String, Integer> lines) {
    try (JsonParser parser = lines == null ? STRICT.createParser(text) : lenient(text)) {
      return new TreeReader(parser, lines).document();
    } catch (IOException e) {
      throw new Failure("not valid JSON");
    }
  }

  static JsonParser lenient(String text) throws IOException {
    JsonFactoryBuilder builder = new JsonFactoryBuilder(STRICT);
    UserText.LENIENT.forEach(builder::enable);
    return builder.build().createParser(text);
  }

  private JsonNode document() {
    try {
      JsonNode value = value(parser.nextToken(), "", 0);
      if (parser.nextToken() != null) {
        throw error("text after the end of the JSON value; remove it");
      }
      return value;
    } catch (IOException e) {
      throw error("not valid JSON; check the quotes, commas and brackets");
    }
  }

  private JsonNode value(@Nullable JsonToken token, String pointer, int depth) throws IOException {
    if (token == null) {
      throw error("no JSON value; write one, such as {}");
    }
    if (depth > MAX_DEPTH || ++values > MAX_VALUES) {
      throw error("JSON is limited to " + MAX_DEPTH + " levels and " + MAX_VALUES + " values");
    }
    if (lines != null) {
      lines.put(pointer, parser.currentTokenLocation().getLineNr());
    }
    return switch (token) {
      case START_OBJECT -> object(pointer, depth);
      case START_ARRAY -> array(pointer, depth);
      case VALUE_STRING -> NODES.textNode(parser.getText());
      case VALUE_NUMBER_INT -> integer();
      case VALUE_NUMBER_FLOAT -> NODES.numberNode(parser.getDecimalValue());
      case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(parser.getBooleanValue());
      default -> NODES.nullNode();
    };
  }

  private JsonNode integer() throws IOException {
    return switch (parser.getNumberType()) {
      case INT -> NODES.numberNode(parser.getIntValue());
      case LONG -> NODES.numberNode(parser.getLongValue());
      default -> NODES.numberNode(parser.getBigIntegerValue());
    };
  }

  private JsonNode object(String pointer, int depth) throws IOException {
    ObjectNode object = NODES.objectNode();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String key = parser.currentName();
      if (object.has(key) && (lines == null || !key.startsWith("_"))) {
        throw error(
            "duplicate key " + (lines == null ? "in an object" : Text.quote(key)) + "; keep one");
      }
      object.set(key, value(parser.nextToken(), below(pointer, key), depth + 1));
    }
    return object;
  }

  private JsonNode array(String pointer, int depth) throws IOException {
    ArrayNode array = NODES.arrayNode();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      array.add(value(parser.currentToken(), below(pointer, array.size()), depth + 1));
    }
    return array;
  }

  private String below(String pointer, Object step) {
    return lines == null ? "" : Trees.below(pointer, step);
  }

  private Failure error(String problem) {
    return new Failure("line " + parser.currentLocation().getLineNr() + ": " + problem);
  }
}
