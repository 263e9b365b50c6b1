package securebrowser.gate.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import securebrowser.common.ProfileName;
import securebrowser.config.Config;
import securebrowser.config.Layout;

class SettingsStampTest {
  enum Edit {
    SAME_SIZE_AND_TIME,
    REPLACEMENT,
    MODE,
    MODE_OF_A_DIRECTORY,
    NEW_SITE,
    NEW_PROFILE_FILE,
    REMOVAL
  }

  @TempDir Path install;
  private Path site;

  @BeforeEach
  void addSite() throws IOException {
    site =
        Files.writeString(
            Files.createDirectory(install.resolve("sites.d")).resolve("a.json"), "one");
  }

  @ParameterizedTest
  @EnumSource
  void everyEditIsNoticed(Edit edit) throws IOException {
    Optional<List<Object>> before = stampAt(Instant.MAX);
    assertThat(stampAt(Instant.MAX)).isPresent().isEqualTo(before);
    // The stamp is taken as if the file were old, so the file system's clock must move on.
    FileTime written = Files.getLastModifiedTime(site);
    while (Files.getLastModifiedTime(Files.createTempFile(install, "tick", "")).equals(written)) {
      LockSupport.parkNanos(1_000_000);
    }
    switch (edit) {
      case SAME_SIZE_AND_TIME -> Files.setLastModifiedTime(Files.writeString(site, "two"), written);
      case REPLACEMENT ->
          Files.move(
              Files.writeString(install.resolve("new"), "two"),
              site,
              StandardCopyOption.ATOMIC_MOVE);
      case MODE -> Files.setAttribute(site, "unix:mode", 0666);
      case MODE_OF_A_DIRECTORY -> Files.setAttribute(install, "unix:mode", 0777);
      case NEW_SITE -> Files.createFile(site.resolveSibling("b.json"));
      case NEW_PROFILE_FILE ->
          Files.createFile(
              Files.createDirectory(install.resolve("profiles.d")).resolve("default.json"));
      case REMOVAL -> Files.delete(site);
    }
    assertThat(stampAt(Instant.MAX)).isPresent().isNotEqualTo(before);
  }

  @Test
  void fileThatHasJustChangedIsNotVouchedFor() throws IOException {
    assertThat(stampAt(Files.getLastModifiedTime(site).toInstant())).isEmpty();
  }

  @Test
  void clockThatWasSetBackDoesNotHaveTheSettingsReadAtEveryCall() {
    assertThat(stampAt(Instant.EPOCH)).isPresent();
  }

  private Optional<List<Object>> stampAt(Instant now) {
    return SettingsStamp.of(
        new Config(Layout.parse(install, new byte[0])), ProfileName.DEFAULT, now);
  }
}
