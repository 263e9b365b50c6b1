package securebrowser.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** A request's name, or {@code ok} or {@code failed}; then a space and one line of JSON. */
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
    return new String(line, 0, Math.min(line.length, MAX_WORD), UTF_8).split(" ", -1)[0];
  }

  public static byte[] jsonOf(byte[] line) {
    return Arrays.copyOfRange(line, wordOf(line).length(), line.length);
  }
}
