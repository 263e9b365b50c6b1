package securebrowser.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import securebrowser.common.Text;
import securebrowser.e2e.rig.Machine;

/** A test sees only its own files and processes, even on a host where the product is in use. */
class ThrowawayTest {
  @AutoClose private final Machine machine = Machine.installed();

  @ParameterizedTest
  @ValueSource(strings = {"/tmp", "/home"})
  void whatTheHostPutsThereIsNotSeen(String directory) throws IOException {
    Path planted = Files.createTempDirectory(Path.of(directory), "secure-browser-test");
    try (Machine later = Machine.installed()) {
      for (Machine each : new Machine[] {machine, later}) {
        String list = "ls -d " + directory + "/secure-browser*";
        assertThat(each.root(list).out()).isEmpty();
        assertThat(each.root("mkdir " + planted + "; " + list).ok()).isEqualTo(planted.toString());
      }
    } finally {
      Files.delete(planted);
    }
  }

  @Test
  void hostsProcessesAreNotSeen() {
    assertThat(machine.root("ps -e -o comm=").ok()).contains("cat").doesNotContain("java");
  }

  @Test
  void writesReachNeitherTheHostNorAnotherCopy() {
    String name = Text.randomHex(8);
    String files = "{/tmp,/home,%s}/%s".formatted(Machine.INSTALL, name);
    assertThat(machine.root("touch " + files + "; ls " + files).ok()).hasLineCount(3);
    try (Machine other = Machine.installed()) {
      assertThat(other.root("ls " + files).out()).isEmpty();
    }
    assertThat(Path.of("/tmp", name)).doesNotExist();
  }
}
