package securebrowser.gate.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SystemFirefoxTest {
  @TempDir Path directory;

  @Test
  void missing_saysHowToInstallIt() {
    assertThatThrownBy(() -> SystemFirefox.find(directory.toString()))
        .hasMessageContaining("sudo apt install firefox-esr");
  }

  @Test
  void aSnapsStub_isNamed_andPassedOver() throws IOException {
    program("first/firefox", "exec /snap/bin/firefox \"$@\"");
    String path = directory.resolve("first") + ":" + directory.resolve("second");
    assertThatThrownBy(() -> SystemFirefox.find(path))
        .hasMessageContaining("first/firefox only starts a snap");

    Path real = program("second/firefox", "exec /opt/firefox/firefox \"$@\"");

    assertThat(SystemFirefox.find(path)).isEqualTo(real);
  }

  private Path program(String name, String line) throws IOException {
    Path file = directory.resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, "#!/bin/sh\n" + line + "\n");
    return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
  }
}
