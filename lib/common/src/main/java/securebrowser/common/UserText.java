package securebrowser.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.util.List;

/** Text as editors save it. */
public final class UserText {
  /** What a file of settings may hold beyond strict JSON. */
  public static final List<JsonReadFeature> LENIENT =
      List.of(
          JsonReadFeature.ALLOW_JAVA_COMMENTS,
          JsonReadFeature.ALLOW_YAML_COMMENTS,
          JsonReadFeature.ALLOW_TRAILING_COMMA);

  private UserText() {}

  /** Decodes whichever of the Unicode encodings Jackson detects, without the byte-order mark. */
  public static String decode(byte[] bytes) {
    try (JsonParser parser = new JsonFactory().createParser(bytes)) {
      StringWriter wide = new StringWriter();
      boolean isWide = parser.getInputSource() instanceof Reader in && in.transferTo(wide) >= 0;
      String text = (isWide ? wide : UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes))).toString();
      return text.startsWith("\uFEFF") ? text.substring(1) : text;
    } catch (IOException e) {
      throw new Failure("not valid text; use UTF-8");
    }
  }
}
