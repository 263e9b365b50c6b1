package securebrowser.common.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;
import securebrowser.common.Failure;
import securebrowser.common.Text;

/** Builds a value from the parser's tokens. */
final class JsonReader {
  private static final int MAX_DEPTH = 100;
  private static final int MAX_VALUES = 1_000_000;
  private static final JsonFactory STRICT = factory().build();

  private final JsonParser parser;
  private final @Nullable ObjIntConsumer<Json> lines;
  private int values;

  private JsonReader(JsonParser parser, @Nullable ObjIntConsumer<Json> lines) {
    this.parser = parser;
    this.lines = lines;
  }

  static Json strict(String text) {
    return read(STRICT, text, null);
  }

  /** Allows comments, trailing commas and repeated comment keys; reports each value's line. */
  static Json lenient(String text, ObjIntConsumer<Json> lines) {
    JsonFactory factory =
        factory()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_YAML_COMMENTS)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();
    return read(factory, text, lines);
  }

  // The callers cap the size of the text. Keys are not pooled, so that a peer cannot grow the pool.
  private static JsonFactoryBuilder factory() {
    return new JsonFactoryBuilder()
        .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
        .streamReadConstraints(
            StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build());
  }

  private static Json read(JsonFactory factory, String text, @Nullable ObjIntConsumer<Json> lines) {
    try (JsonParser parser = factory.createParser(text)) {
      return new JsonReader(parser, lines).document();
    } catch (IOException e) {
      throw new Failure("not valid JSON");
    }
  }

  private Json document() {
    try {
      Json value = value(parser.nextToken(), 0);
      if (parser.nextToken() != null) {
        throw error("text after the end of the JSON value; remove it");
      }
      return value;
    } catch (IOException e) {
      throw error("not valid JSON; check the quotes, commas and brackets");
    }
  }

  private Json value(@Nullable JsonToken token, int depth) throws IOException {
    if (token == null) {
      throw error("no JSON value; write one, such as {}");
    }
    if (depth > MAX_DEPTH || ++values > MAX_VALUES) {
      throw error("JSON is limited to " + MAX_DEPTH + " levels and " + MAX_VALUES + " values");
    }
    int line = lines == null ? 0 : parser.currentTokenLocation().getLineNr();
    Json value =
        switch (token) {
          case START_OBJECT -> object(depth);
          case START_ARRAY -> array(depth);
          case VALUE_STRING -> Json.of(parser.getText());
          case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> Json.number(parser.getText());
          case VALUE_TRUE, VALUE_FALSE -> Json.of(parser.getBooleanValue());
          default -> Json.NULL;
        };
    if (lines != null) {
      lines.accept(value, line);
    }
    return value;
  }

  private Json object(int depth) throws IOException {
    Json object = Json.object();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String key = parser.currentName();
      if (object.has(key) && (lines == null || !key.startsWith("_"))) {
        throw error(
            "duplicate key " + (lines == null ? "in an object" : Text.quote(key)) + "; keep one");
      }
      object.put(key, value(parser.nextToken(), depth + 1));
    }
    return object;
  }

  private Json array(int depth) throws IOException {
    Json array = Json.array();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      array.add(value(parser.currentToken(), depth + 1));
    }
    return array;
  }

  private Failure error(String problem) {
    return new Failure("line " + parser.currentLocation().getLineNr() + ": " + problem);
  }
}
