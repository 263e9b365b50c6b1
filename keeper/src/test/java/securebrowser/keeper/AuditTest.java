package securebrowser.keeper;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
    assertThat(audit.tail(9)).hasSize(2).startsWith("x".repeat(8 << 20));
    assertThat(Fixture.recorded(audit, 1, "event")).containsExactly("call");
  }

  @Test
  void lineAfterOneThatWasCutShortIsWhole(@TempDir Path home) throws IOException {
    Audit audit = new Audit(home, Map.of());
    Files.writeString(home.resolve("audit.log"), "{\"time\":");
    audit.record("call");
    audit.record("done");
    assertThat(audit.tail(9)).hasSize(3).startsWith("{\"time\":");
    assertThat(Fixture.recorded(audit, 2, "event")).containsExactly("call", "done");
  }
}
