package securebrowser.cli.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class SshTest {
  @Test
  void answerIsTakenUpToItsLimit() throws IOException {
    Ssh ssh = new Ssh(new SshHost("far"));
    byte[] answer = new byte[(1 << 20) + 1];
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ssh.copy(new ByteArrayInputStream(answer), out, answer.length);
    assertThat(out.size()).isEqualTo(answer.length);
    assertThatThrownBy(() -> ssh.copy(new ByteArrayInputStream(answer), out, 1 << 20))
        .hasMessageStartingWith("far sent more than 1 MiB");
  }
}
