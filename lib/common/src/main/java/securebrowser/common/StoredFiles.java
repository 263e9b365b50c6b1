package securebrowser.common;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;

/** Private JSON files that hold one record each. */
public final class StoredFiles {
  /** The version of every format that has one. */
  public static final int VERSION = 1;

  public static final int MAX_BYTES = 32 << 20;

  private StoredFiles() {}

  /** Empty if there is no file. A newer format is refused, so that it is not overwritten. */
  public static <T> Optional<T> read(Path file, Class<T> type) throws IOException {
    try {
      JsonNode tree = Records.read(TrustedFiles.readCapped(file, MAX_BYTES), JsonNode.class);
      if (tree.path("version").asInt() <= VERSION) {
        return Optional.of(Records.read(tree, type));
      }
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (Failure e) {
      throw new Failure(file + " is damaged; move it away as root, then sign in again");
    }
    throw new Failure(file + " was written by a newer secure-browser; upgrade this one");
  }

  /** Returns the file. */
  public static Path write(Path file, Object record) throws IOException {
    byte[] bytes = Records.bytes(record);
    if (bytes.length > MAX_BYTES) {
      throw new Failure(
          "the sessions would pass 32 MiB; log out of a site, or give it its own profile");
    }
    SafeFiles.replace(file, bytes, SafeFiles.PRIVATE);
    return file;
  }
}
