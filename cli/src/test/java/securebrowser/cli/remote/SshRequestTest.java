package securebrowser.cli.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import securebrowser.cli.Cases;
import securebrowser.cli.client.SshWords;

class SshRequestTest {
  @TestFactory
  Stream<DynamicTest> requests() {
    return Cases.in(
        getClass(),
        "requests.txt",
        line -> {
          SshRequest request = SshRequest.parse(line.stripTrailing());
          return request.kind()
              + " "
              + (request.kind() == SshRequest.Kind.PUT
                  ? request.bytes().orElse(-1L) + " " + request.fileName()
                  : request.words());
        });
  }

  @Test
  void anyNameArrivesWhole_andMeansNothingToAShell() {
    String name = "-é  $(id) `id` *?;&|'\"%41+\\.txt ";
    String line = SshWords.encode(List.of("put", "./" + name));
    assertThat(line).matches("[\\w%+. -]+");
    assertThat(SshRequest.parse(line).fileName()).isEqualTo(name);
  }

  @Test
  void longRequestIsRefused() {
    assertThatThrownBy(() -> SshRequest.parse("fetch " + "x".repeat(4096)))
        .hasMessageContaining("limited to 4096");
  }

  @Test
  void uploadMustHaveItsAnnouncedSize() throws IOException {
    assertThat(upload(3).readAllBytes()).hasSize(3);
    assertThatThrownBy(upload(4)::readAllBytes)
        .hasMessageContaining("3 bytes arrived in place of 4");
    assertThatThrownBy(upload(3L << 30)::readAllBytes).hasMessageContaining("limited to 2 GiB");
  }

  private static Upload upload(long announced) {
    return new Upload(new ByteArrayInputStream(new byte[3]), Optional.of(announced));
  }
}
