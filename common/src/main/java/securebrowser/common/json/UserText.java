package securebrowser.common.json;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import securebrowser.common.Failure;

/** Text as editors save it. */
public final class UserText {
  private UserText() {}

  /** Decodes UTF-8 or UTF-16, with or without a byte-order mark. */
  public static String decode(byte[] bytes) {
    Charset charset = UTF_8;
    if (bytes.length >= 2 && (bytes[0] == (byte) 0xfe || bytes[0] == 0)) {
      charset = UTF_16BE;
    } else if (bytes.length >= 2 && (bytes[0] == (byte) 0xff || bytes[1] == 0)) {
      charset = UTF_16LE;
    }
    String text = decode(bytes, charset);
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  static String decode(byte[] bytes, Charset charset) {
    try {
      return charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw new Failure("not valid " + charset + " text; use UTF-8");
    }
  }
}
