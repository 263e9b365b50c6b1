package securebrowser.cli.remote;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import securebrowser.admin.SshKey;
import securebrowser.cli.Cases;

class SshKeyTest {
  @TestFactory
  Stream<DynamicTest> keys() {
    return Cases.in(getClass(), "keys.txt", text -> SshKey.parse(text.getBytes(UTF_8)));
  }

  @TestFactory
  Stream<DynamicTest> keysAsWindowsSavesThem() {
    return Cases.in(
        getClass(),
        "keys.txt",
        text -> {
          String saved = "\uFEFF" + text.replace("\n", "\r\n");
          String key = SshKey.parse(saved.getBytes(UTF_16LE));
          assertThat(SshKey.parse(saved.getBytes(UTF_8))).isEqualTo(key);
          return key;
        });
  }
}
