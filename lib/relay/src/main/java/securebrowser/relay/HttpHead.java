package securebrowser.relay;

import java.io.IOException;
import java.io.InputStream;

/** The head of an HTTP message. */
final class HttpHead {
  private HttpHead() {}

  /** Reads through the empty line and no further, one character for each byte. */
  static String read(InputStream in, int limit) throws IOException {
    StringBuilder head = new StringBuilder();
    while (head.indexOf("\r\n\r\n", Math.max(0, head.length() - 4)) < 0) {
      int next = in.read();
      if (next < 0 || head.length() > limit) {
        throw new IOException("no whole HTTP head");
      }
      head.append((char) next);
    }
    return head.toString();
  }
}
