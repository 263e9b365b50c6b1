package securebrowser.gate.watch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import securebrowser.common.ProfileName;
import securebrowser.config.Layout;

class RunningSessionTest {
  @Test
  void endKillsAGate_onlyIfItStillHasTheSilentSession(@TempDir Path home) throws Exception {
    Layout layout = Layout.parse(home, ("GATE_HOME=" + home).getBytes(UTF_8));
    Process gate = new ProcessBuilder("cat").start();
    RunningSession session =
        new RunningSession(
            gate.pid(), "1", ProfileName.DEFAULT, "dev", Optional.empty(), Instant.EPOCH);
    try {
      session.register(layout, 1).close();
      assertThat(new SessionEnder(layout).end(session)).isEqualTo("Session 1 has ended.");
      gate.getOutputStream().write('x');
      gate.getOutputStream().flush();
      assertThat(gate.getInputStream().read()).as("it lives").isEqualTo('x');

      Closeable place = session.register(layout, 1);
      try (place) {
        assertThat(new SessionEnder(layout).end(session)).contains("its gate was ended too");
      }
      assertThat(gate.waitFor()).isEqualTo(128 + 9);
    } finally {
      gate.destroy();
    }
  }

  @Test
  void registrationThatFailsHoldsNoPlace(@TempDir Path home) throws IOException {
    Layout layout = Layout.parse(home, ("GATE_HOME=" + home).getBytes(UTF_8));
    RunningSession gate =
        new RunningSession(1, "1", ProfileName.DEFAULT, "dev", Optional.empty(), Instant.EPOCH);
    Path obstacle = Files.createDirectories(home.resolve("sessions/default.used"));
    assertThatThrownBy(() -> gate.register(layout, 1)).hasMessageContaining("cannot register");
    Files.delete(obstacle);
    Closeable place = gate.register(layout, 1);
    try (place) {
      assertThat(RunningSession.list(layout)).containsExactly(gate);
      assertThatThrownBy(() -> gate.register(layout, 1))
          .hasMessageContaining("session 1 (user dev");
      RunningSession stranger =
          new RunningSession(2, "2", ProfileName.DEFAULT, "ann", Optional.empty(), Instant.EPOCH);
      assertThatThrownBy(() -> stranger.register(layout, 1))
          .hasMessageContaining("sessions of other callers")
          .hasMessageNotContaining("dev");
    }
    assertThat(RunningSession.list(layout)).isEmpty();
  }
}
