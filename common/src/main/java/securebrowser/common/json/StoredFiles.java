package securebrowser.common.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import securebrowser.common.Failure;
import securebrowser.common.os.SafeFiles;
import securebrowser.common.os.TrustedFiles;

/** The private JSON files that the secrets user keeps. */
public final class StoredFiles {
  private static final int MAX_BYTES = 32 << 20;
  private static final int VERSION = 1;

  private StoredFiles() {}

  /** An empty object in today's format. */
  public static Json versioned() {
    return Json.object().put("version", VERSION);
  }

  /** The file's content, or {@link Json#MISSING}. A newer format is refused, not overwritten. */
  public static Json read(Path file) throws IOException {
    Json json;
    try {
      json = Json.parse(TrustedFiles.readCapped(file, MAX_BYTES));
    } catch (NoSuchFileException e) {
      return Json.MISSING;
    } catch (Failure e) {
      throw new Failure(file + " is damaged; move it away as root, then sign in again");
    }
    if (json.get("version").asLong(VERSION) > VERSION) {
      throw new Failure(file + " was written by a newer secure-browser; upgrade this one");
    }
    return json;
  }

  public static void write(Path file, Json json) throws IOException {
    byte[] bytes = json.toString().getBytes(UTF_8);
    if (bytes.length > MAX_BYTES) {
      throw new Failure(
          "the sessions would pass 32 MiB; log out of a site, or give it its own profile");
    }
    SafeFiles.replace(file, bytes, SafeFiles.PRIVATE);
  }
}
