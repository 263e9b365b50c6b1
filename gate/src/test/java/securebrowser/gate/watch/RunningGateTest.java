package securebrowser.gate.watch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import securebrowser.common.ProfileName;
import securebrowser.config.Layout;

class RunningGateTest {
  @Test
  void registrationThatFailsHoldsNoPlace(@TempDir Path home) throws IOException {
    Layout layout = Layout.parse(home, ("GATE_HOME=" + home).getBytes(UTF_8));
    RunningGate gate =
        new RunningGate(1, "1", ProfileName.DEFAULT, "dev", Optional.empty(), Instant.EPOCH);
    Path obstacle = Files.createDirectories(home.resolve("sessions/default.used"));
    assertThatThrownBy(() -> gate.register(layout, 1)).hasMessageContaining("cannot register");
    Files.delete(obstacle);
    try (FileChannel place = gate.register(layout, 1)) {
      assertThat(place.size()).isPositive();
    }
  }
}
