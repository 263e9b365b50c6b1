package securebrowser.common;

import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Standard input that several processes read in turn. */
public final class StandardInput {
  // Unbuffered, since the next line may be a secret that is meant for the keeper.
  private static final InputStream IN = new FileInputStream(FileDescriptor.in);

  private StandardInput() {}

  /** The text before the next {@code end}. One that is over the limit ends a byte after it. */
  public static byte[] upTo(int end, int limit) throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int next = IN.read(); next >= 0 && next != end && line.size() <= limit; next = IN.read()) {
      line.write(next);
    }
    return line.toByteArray();
  }
}
