package securebrowser.cli.client;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** The exchange of the machine that runs the gate. A path is one of that machine's. */
public interface ExchangeAccess {
  /** The gate takes no larger file. */
  long MAX_FILE_BYTES = 2L << 30;

  /** Stages a file in a new folder, so that it keeps its name, and returns its path. */
  String stage(String name, long bytes, InputStream content);

  /** Removes what {@link #stage} made. */
  void discard(String staged);

  /**
   * Copies out a regular file, given by its path or by its name in the listing.
   *
   * @throws IOException if the copy breaks off
   */
  void fetch(String file, OutputStream out) throws IOException;
}
