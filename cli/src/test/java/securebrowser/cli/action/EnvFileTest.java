package securebrowser.cli.action;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class EnvFileTest {
  static Stream<Arguments> files() {
    return Stream.of(
            List.of("", "K='new'\n"),
            List.of("K= # from the site\n", "K='new' # from the site\n"),
            List.of("A=1", "A=1\nK='new'\n"),
            List.of("A=1\r\n", "A=1\r\nK='new'\r\n"),
            List.of("\uFEFFK=old\nKK=2\n", "\uFEFFK='new'\nKK=2\n"),
            List.of("# K=x\n  export K = old # why\nB=é\n", "# K=x\n  export K='new' # why\nB=é\n"),
            List.of("K=\"a\nb\"\r\nK=\r\nB=2", "K='new'\r\nK='new'\r\nB=2"),
            List.of("PEM='a\nK=inside\n'\n", "PEM='a\nK=inside\n'\nK='new'\n"))
        .map(pair -> Arguments.of(pair.toArray()));
  }

  @ParameterizedTest
  @MethodSource("files")
  void setsOneVariable_andKeepsEveryOtherByte(String before, String after) {
    assertThat(new String(EnvFile.with(before.getBytes(UTF_8), "K", "new"), UTF_8))
        .isEqualTo(after);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"export K=old OTHER=1", "K=\"C:\\dir\\\"\nB=\"\n", "K='open\nB=x'", "K=\"a\"b"})
  void refusesAValueWithNoPlainEnd(String file) {
    assertThatThrownBy(() -> EnvFile.with(file.getBytes(UTF_8), "K", "new"))
        .hasMessageContaining("nothing was changed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"$(echo run) `x` \\n", "it's", "'\"$HOME", "a\nb c", "é #1"})
  void shellReadsTheValueAsText_alsoAfterItIsReplaced(String value) throws IOException {
    byte[] file = EnvFile.with(EnvFile.with(new byte[0], "K", value + "'$"), "K", value);
    Process shell = new ProcessBuilder("sh").start();
    try (OutputStream in = shell.getOutputStream()) {
      in.write(file);
      in.write("printf %s \"$K\"".getBytes(UTF_8));
    }
    assertThat(new String(shell.getInputStream().readAllBytes(), UTF_8)).isEqualTo(value);
  }
}
