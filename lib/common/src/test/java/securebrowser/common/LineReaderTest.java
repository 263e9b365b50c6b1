package securebrowser.common;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;

@PropertyDefaults(tries = 200)
class LineReaderTest {
  private static final int LIMIT = 20;

  @Property(seed = "3")
  void linesSurviveAnyChunking_andALongOneCostsOnlyItself(
      @ForAll
          List<
                  @net.jqwik.api.constraints.AlphaChars
                  @net.jqwik.api.constraints.StringLength(max = 2 * LIMIT) String>
              lines,
      @ForAll @net.jqwik.api.constraints.IntRange(min = 1, max = 50) int chunk)
      throws IOException {
    LineReader reader =
        new LineReader(
            new ByteArrayInputStream(
                lines.stream().map(line -> line + "\n").collect(joining()).getBytes(UTF_8)) {
              @Override
              public synchronized int read(byte[] buffer, int offset, int length) {
                return super.read(buffer, offset, Math.min(length, chunk));
              }
            },
            LIMIT);
    for (String line : lines) {
      if (line.length() > LIMIT) {
        assertThatThrownBy(reader::next).isInstanceOf(Failure.class);
      } else {
        assertThat(reader.next().orElseThrow()).isEqualTo(line.getBytes(UTF_8));
      }
    }
    assertThat(reader.next()).isEmpty();
  }
}
