package securebrowser.gate.browser;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import securebrowser.common.ProfileName;
import securebrowser.common.TrustedFiles;
import securebrowser.config.Config;
import securebrowser.config.Layout;

/** Tells whether the settings may have changed, without reading them. */
public final class SettingsStamp {
  // A file system's times are coarse, so a file that has just changed can change again unseen.
  // One from the future, after the clock was set back, gets another time just as an old one does.
  private static final Duration COARSEST_TICK = Duration.ofSeconds(1);

  private SettingsStamp() {}

  /**
   * Differs after any edit, replacement or change of owner or mode. It is empty where it cannot
   * vouch for that, and the files must then be read.
   */
  public static Optional<List<Object>> of(Config config, ProfileName profile, Instant now) {
    Layout layout = config.layout();
    List<Path> files = new ArrayList<>(List.of(layout.settings(), config.fileOf(profile)));
    TrustedFiles.jsonNamesIn(layout.sites())
        .forEach(name -> files.add(layout.sites().resolve(name + ".json")));
    List<Object> stamp = new ArrayList<>();
    try {
      for (Path file : existing(files)) {
        Map<String, Object> status =
            Files.readAttributes(file, "unix:dev,ino,size,ctime", NOFOLLOW_LINKS);
        if (!(status.get("ctime") instanceof FileTime changed
            && Duration.between(changed.toInstant(), now).abs().compareTo(COARSEST_TICK) > 0)) {
          return Optional.empty();
        }
        stamp.add(Map.of(file, status));
      }
      // A file is trusted only while no one else can change a directory above it.
      for (Path directory :
          existing(List.of(layout.install(), layout.sites(), layout.profiles()))) {
        for (Path above = directory.toRealPath(); above != null; above = above.getParent()) {
          stamp.add(Files.readAttributes(above, "unix:uid,gid,mode"));
        }
      }
      return Optional.of(stamp);
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  private static List<Path> existing(List<Path> paths) {
    return paths.stream().filter(path -> Files.exists(path, NOFOLLOW_LINKS)).toList();
  }
}
