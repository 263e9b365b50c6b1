package securebrowser.keeper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A flood of calls pushes no recent event out of the audit trail. */
class AuditLimitTest {
  private static final int OLD_FILES = 127;

  @TempDir private Path home;

  @BeforeEach
  void flood() throws IOException {
    Files.writeString(home.resolve("audit.log"), "x".repeat(8 << 20) + "\n");
    for (int age = 1; age <= OLD_FILES; age++) {
      Files.writeString(old(age), "event " + age);
    }
  }

  @Test
  void fullTrailRefusesTheNextEvent_andKeepsTheOldest() {
    assertThatThrownBy(() -> new Audit(home, Map.of()).record("call"))
        .hasMessageContaining("the audit trail is full");
    assertThat(old(OLD_FILES)).hasContent("event " + OLD_FILES);
  }

  @Test
  void sevenOldFilesOutlastTheirWeek() throws IOException {
    for (int age = 1; age <= OLD_FILES; age++) {
      Files.setLastModifiedTime(old(age), FileTime.fromMillis(0));
    }
    new Audit(home, Map.of()).record("call");
    assertThat(old(7)).hasContent("event 6");
    assertThat(old(8)).doesNotExist();
  }

  private Path old(int age) {
    return home.resolve("audit.log." + age);
  }
}
