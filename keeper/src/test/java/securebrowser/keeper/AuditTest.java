package securebrowser.keeper;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AuditTest {
  @Test
  void rotates_andHoldsOneLineAnEvent(@TempDir Path home) throws IOException {
    Audit audit = new Audit(home, Map.of());
    Files.writeString(home.resolve("audit.log"), "x".repeat(8 << 20) + "\n");
    audit.with("tool", "a\n{\"event\":\"forged\"}").record("call");
    assertThat(Files.readAllLines(home.resolve("audit.log"))).hasSize(1);
    assertThat(Files.readAllLines(home.resolve("audit.log.1")))
        .containsExactly("x".repeat(8 << 20));
    assertThat(Fixture.recorded(audit, 1, "event")).containsExactly("call");
  }

  @Test
  void findsAQuietSessionBehindABusyOne_andReadsNoFileThatIsOlder(@TempDir Path home)
      throws IOException {
    Audit audit = new Audit(home, Map.of());
    String line = "{\"session\":\"%d\",\"event\":\"%s\"}";
    String busy = (line.formatted(77, "busy") + "\n").repeat(600);
    Files.writeString(audit.file(1), line.formatted(7, "older") + "\n" + busy);
    Files.setLastModifiedTime(audit.file(1), FileTime.fromMillis(5000));
    Files.writeString(audit.file(0), line.formatted(7, "newer") + "\n" + busy);
    assertThat(audit.tail(9, "7", 0))
        .containsExactly(line.formatted(7, "older"), line.formatted(7, "newer"));
    assertThat(audit.tail(9, "7", 6000)).containsExactly(line.formatted(7, "newer"));
    assertThat(audit.tail(9, "77", 0)).hasSize(9);
  }

  @Test
  void lineAfterOneThatWasCutShortIsWhole(@TempDir Path home) throws IOException {
    Audit audit = new Audit(home, Map.of());
    Files.writeString(home.resolve("audit.log"), "{\"time\":");
    audit.record("call");
    audit.record("done");
    assertThat(Files.readAllLines(home.resolve("audit.log"))).hasSize(3).startsWith("{\"time\":");
    assertThat(Fixture.recorded(audit, 2, "event")).containsExactly("call", "done");
  }
}
