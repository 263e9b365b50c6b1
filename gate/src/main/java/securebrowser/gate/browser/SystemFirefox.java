package securebrowser.gate.browser;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import securebrowser.common.Failure;

/**
 * Finds the system's Firefox. A snap or Flatpak has its own /tmp, and would not see its profile.
 */
final class SystemFirefox {
  private static final Pattern CONFINED = Pattern.compile("/snap(/|$)|snap run|flatpak");
  private static final int MAX_SCRIPT_BYTES = 16 << 10;

  private SystemFirefox() {}

  /** {@code searchPath} has directories, with colons between them. */
  static Path find(String searchPath) {
    List<Path> found =
        Stream.of(searchPath.split(":", -1))
            .flatMap(place -> Stream.of(Path.of(place, "firefox-esr"), Path.of(place, "firefox")))
            .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
            .toList();
    if (found.isEmpty()) {
      throw new Failure(
          "Firefox is not in "
              + searchPath
              + "; install it, on Debian with: sudo apt install firefox-esr");
    }
    return found.stream()
        .filter(file -> !isConfined(file))
        .findFirst()
        .orElseThrow(
            () ->
                new Failure(
                    found.get(0)
                        + " only starts a snap or Flatpak, which cannot be driven; install Mozilla's .deb, or unpack its tarball and link its firefox into /usr/local/bin"));
  }

  private static boolean isConfined(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      String start = new String(in.readNBytes(MAX_SCRIPT_BYTES), ISO_8859_1);
      return CONFINED.matcher(file.toRealPath().toString()).find()
          || (start.startsWith("#!") && CONFINED.matcher(start).find());
    } catch (IOException unreadable) {
      return false; // Its start will tell.
    }
  }
}
