package securebrowser.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CodingErrorAction;

/** Keeps a reply's text within what clients pass on whole. */
public final class Truncation {
  /**
   * Gemini cuts a result at 40,000 characters, Codex at about 48,000 bytes, and Claude Code at
   * about 50,000.
   */
  public static final int MAX_REPLY_BYTES = 40_000;

  private Truncation() {}

  public static int bytes(String text) {
    return text.getBytes(UTF_8).length;
  }

  /** Cuts at a line's end where there is one near. */
  public static String to(String text, int bytes) {
    if (text.length() <= bytes / 3) {
      return text;
    }
    CharBuffer rest = CharBuffer.wrap(text);
    UTF_8
        .newEncoder()
        .onMalformedInput(CodingErrorAction.REPLACE)
        .encode(rest, ByteBuffer.allocate(Math.max(0, bytes)), true);
    int lineEnd = text.lastIndexOf('\n', rest.position());
    return rest.hasRemaining()
        ? text.substring(0, lineEnd > rest.position() / 2 ? lineEnd : rest.position())
        : text;
  }
}
