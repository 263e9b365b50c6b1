package securebrowser.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/**
 * A request's name, or {@code ok} or {@code failed}; then a space and one line of JSON. A gate
 * follows the name with a tag such as {@code #12}, which the reply repeats, so that its requests
 * need not wait for each other.
 */
public final class LineFormat {
  public static final int MAX_WORD = 32;

  private LineFormat() {}

  public static void send(OutputStream out, String word, byte[] json) throws IOException {
    out.write((word + " ").getBytes(UTF_8));
    out.write(json);
    out.write('\n');
    out.flush();
  }

  public static String wordOf(byte[] line) {
    return headOf(line).split("#", -1)[0];
  }

  /** Empty if the line has none. */
  public static String tagOf(byte[] line) {
    return headOf(line).substring(wordOf(line).length());
  }

  public static byte[] jsonOf(byte[] line) {
    return Arrays.copyOfRange(line, headOf(line).length(), line.length);
  }

  private static String headOf(byte[] line) {
    return new String(line, 0, Math.min(line.length, MAX_WORD), UTF_8).split(" ", -1)[0];
  }
}
