package securebrowser.common;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/** Reads lines of bytes, holding no more than the limit however long a line is. */
public final class LineReader {
  private final InputStream in;
  private final int limit;
  private final byte[] buffer = new byte[1 << 16];
  private int start;
  private int end;

  public LineReader(InputStream in, int limit) {
    this.in = in;
    this.limit = limit;
  }

  /**
   * The next line without its newline; empty at the end of the stream.
   *
   * @throws Failure for a line over the limit, which is skipped, so that reading can go on
   */
  public Optional<byte[]> next() throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    long length = 0;
    boolean complete = false;
    while (!complete && fill()) {
      int stop = start;
      while (stop < end && buffer[stop] != '\n') {
        stop++;
      }
      length += stop - start;
      if (length <= limit) {
        line.write(buffer, start, stop - start);
      }
      complete = stop < end;
      start = complete ? stop + 1 : end;
    }
    if (length > limit) {
      throw new Failure("a message is limited to " + limit + " bytes; send less at a time");
    }
    return complete || length > 0 ? Optional.of(line.toByteArray()) : Optional.empty();
  }

  private boolean fill() throws IOException {
    if (start == end) {
      start = 0;
      end = Math.max(0, in.read(buffer));
    }
    return start < end;
  }
}
