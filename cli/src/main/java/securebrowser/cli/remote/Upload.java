package securebrowser.cli.remote;

import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import securebrowser.cli.client.ExchangeAccess;
import securebrowser.console.CodedFailure;

/** An arriving file. A connection that breaks looks like its end, unless the size was announced. */
final class Upload extends InputStream {
  private final InputStream in;
  private final Optional<Long> announced;
  private long count;

  Upload(InputStream in, Optional<Long> announced) {
    this.in = in;
    this.announced = announced;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    int read = in.read(buffer, offset, length);
    count += Math.max(read, 0);
    if (Math.max(count, announced.orElse(0L)) > ExchangeAccess.MAX_FILE_BYTES) {
      throw new CodedFailure(CodedFailure.FILE, "a file is limited to 2 GiB; send a smaller one");
    }
    if (read < 0 && count != announced.orElse(count)) {
      throw new CodedFailure(
          CodedFailure.FILE,
          "%d bytes arrived in place of %d, so the file was not kept; send it again"
              .formatted(count, announced.get()));
    }
    return read;
  }

  @Override
  public int read() throws IOException {
    byte[] one = readNBytes(1);
    return one.length == 0 ? -1 : one[0] & 0xff;
  }
}
