package securebrowser.config.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import securebrowser.common.Failure;
import securebrowser.common.SafeFiles;
import securebrowser.common.Text;

/**
 * JSON that has no fixed shape, or that must be read before {@link Records} is worth its start of
 * 150 ms. {@code JsonNode.toString} would pay that too, so print trees here.
 */
public final class Trees {
  private Trees() {}

  public static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  public static ArrayNode array() {
    return JsonNodeFactory.instance.arrayNode();
  }

  /** An array of each value's text. */
  public static ArrayNode strings(Collection<?> values) {
    ArrayNode array = array();
    values.forEach(value -> array.add(value.toString()));
    return array;
  }

  /** Neither missing nor null. */
  public static boolean isPresent(JsonNode value) {
    return !value.isMissingNode() && !value.isNull();
  }

  /** Parses exactly one strict JSON value. */
  public static JsonNode parse(String text) {
    return TreeReader.read(text, null);
  }

  /** Parses exactly one strict JSON value in well-formed UTF-8. */
  public static JsonNode parse(byte[] utf8) {
    try {
      return parse(UTF_8.newDecoder().decode(ByteBuffer.wrap(utf8)).toString());
    } catch (CharacterCodingException e) {
      throw new Failure("not valid UTF-8 text; use UTF-8");
    }
  }

  /**
   * Parses a person's file, and notes each value's line under the name that {@link #below} gives.
   */
  public static JsonNode parseLenient(String text, Map<String, Integer> lines) {
    return TreeReader.read(text, lines);
  }

  /** The tokens of such a file, for editing it in place. */
  public static JsonParser tokens(String text) throws IOException {
    return TreeReader.lenient(text);
  }

  /**
   * A member's or an item's pointer. It is cut, so that long keys above many values cost little.
   */
  public static String below(String pointer, Object step) {
    return Text.oneLine(pointer + "/" + step, 200);
  }

  /** Text as a string literal of JSON, and so of JavaScript. */
  public static String quote(String text) {
    return '"' + String.valueOf(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }

  /** On one line. */
  public static String text(JsonNode value) {
    return print(value, null);
  }

  /** Indented, for people. */
  public static String pretty(JsonNode value) {
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withObjectEmptySeparator("")
            .withArrayEmptySeparator("");
    return print(
        value, new DefaultPrettyPrinter(separators).withArrayIndenter(new DefaultIndenter()));
  }

  /** As a line of UTF-8 for a pipe. Half a surrogate pair is kept as an escape. */
  public static byte[] line(JsonNode value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    copy(value, () -> TreeReader.STRICT.createGenerator(bytes));
    bytes.write('\n');
    return bytes.toByteArray();
  }

  private static String print(JsonNode value, @Nullable DefaultPrettyPrinter printer) {
    StringWriter text = new StringWriter();
    copy(value, () -> TreeReader.STRICT.createGenerator(text).setPrettyPrinter(printer));
    return text.toString();
  }

  private static void copy(JsonNode value, SafeFiles.Work<JsonGenerator> generator) {
    try (JsonParser tokens = (value.isMissingNode() ? NullNode.instance : value).traverse();
        JsonGenerator out = generator.run()) {
      tokens.nextToken();
      out.copyCurrentStructure(tokens);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
