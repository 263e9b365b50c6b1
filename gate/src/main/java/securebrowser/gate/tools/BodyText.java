package securebrowser.gate.tools;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import securebrowser.gate.mask.PageText;

/** A response's body that is text, and so can be masked. */
final class BodyText {
  private static final Pattern TEXTUAL =
      Pattern.compile("(?i)^text/|[/+-](json|xml|ndjson|yaml|javascript|urlencoded)\\s*(;|$)");
  private static final Pattern CHARSET = Pattern.compile("(?i)charset=\"?(\\w[\\w.:-]{0,40})");

  private final byte[] bytes;
  private final Charset charset;
  final PageText text;

  /** {@code type} is the Content-Type, or empty. */
  BodyText(byte[] bytes, String type) {
    this.bytes = bytes;
    // Latin-1 reads any bytes, and writes them back as they were.
    this.charset =
        hasUtf16Mark(bytes) ? UTF_16 : declaredIn(type).orElse(isUtf8(bytes) ? UTF_8 : ISO_8859_1);
    this.text = PageText.of(new String(bytes, charset));
  }

  /** The content counts too, because servers call JSON anything. */
  static boolean isText(byte[] start, String type) {
    return TEXTUAL.matcher(type).find()
        || (isUtf8(start) && new String(start, ISO_8859_1).indexOf('\0') < 0);
  }

  /** What to save: the body byte for byte, unless a mask has changed it. */
  byte[] toSave(String masked) {
    return text.is(masked) ? bytes : masked.getBytes(charset);
  }

  private static Optional<Charset> declaredIn(String type) {
    Matcher declared = CHARSET.matcher(type);
    return declared.find() && Charset.isSupported(declared.group(1))
        ? Optional.of(Charset.forName(declared.group(1))).filter(Charset::canEncode)
        : Optional.empty();
  }

  private static boolean hasUtf16Mark(byte[] bytes) {
    return new String(bytes, 0, Math.min(2, bytes.length), ISO_8859_1)
        .matches("\\xFE\\xFF|\\xFF\\xFE");
  }

  // The last character may be cut.
  private static boolean isUtf8(byte[] bytes) {
    return !UTF_8
        .newDecoder()
        .decode(ByteBuffer.wrap(bytes), CharBuffer.allocate(bytes.length), false)
        .isError();
  }
}
