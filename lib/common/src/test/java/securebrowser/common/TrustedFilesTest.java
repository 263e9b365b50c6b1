package securebrowser.common;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrustedFilesTest {
  @Test
  void everyLinkOnTheWayIsRoots(@TempDir Path top) throws IOException {
    assumeTrue(TrustedFiles.ownerOf(top) == 0, "it needs root");
    Path program = Files.createFile(Files.createDirectory(top.resolve("real")).resolve("tool"));
    Path middle = Files.createDirectory(top.resolve("middle"));
    Path hop = Files.createSymbolicLink(middle.resolve("hop"), Path.of("../real"));
    Path start = Files.createSymbolicLink(top.resolve("start"), Path.of("middle/hop/tool"));
    assertThat(TrustedFiles.requireRootOwned(start)).isEqualTo(program.toRealPath());

    Files.setAttribute(middle, "unix:mode", 0777);
    assertRefused(start, middle);

    Files.setAttribute(middle, "unix:mode", 01777);
    assertThat(TrustedFiles.requireRootOwned(start)).isEqualTo(program.toRealPath());
    assertRefused(middle, middle);

    Files.setAttribute(hop, "unix:uid", 12345, NOFOLLOW_LINKS);
    assertRefused(start, hop);
  }

  @Test
  void targetThatEndsInASlashHidesNoLink(@TempDir Path top) throws Exception {
    assumeTrue(TrustedFiles.ownerOf(top) == 0, "it needs root");
    String links =
        "umask 022; mkdir -p home/v2; touch home/v2/tool; ln -s home/v2 current; ln -s current/ vault";
    assertThat(new ProcessBuilder("sh", "-ec", links).directory(top.toFile()).start().waitFor())
        .isZero();
    Path program = top.resolve("vault/tool");
    assertThat(TrustedFiles.requireRootOwned(program)).isEqualTo(program.toRealPath());

    Files.setAttribute(top.resolve("home"), "unix:uid", 12345);
    assertRefused(program, top.resolve("home"));
  }

  private static void assertRefused(Path file, Path weak) {
    assertThatThrownBy(() -> TrustedFiles.requireRootOwned(file))
        .hasMessageContaining("can change " + weak + ";");
  }
}
