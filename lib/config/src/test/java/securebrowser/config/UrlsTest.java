package securebrowser.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import securebrowser.common.Origin;

class UrlsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "https://good.example@evil.example/",
        "https://evil.example\\@good.example/",
        "https://evil.example#@good.example",
        "https://evil.example?good.example"
      })
  void hostIsTheOneThatABrowserWouldOpen(String url) {
    assertThat(Urls.originOf(url)).contains(Origin.parse("https://evil.example"));
  }

  @Property(seed = "1")
  void nothingAfterTheAuthorityChangesTheOrigin(
      @ForAll @CharRange(from = 'a', to = 'z') @StringLength(min = 1, max = 30) String label,
      @ForAll @IntRange(min = 1, max = 65535) int port,
      @ForAll String rest) {
    Origin origin = new Origin("https", label + ".example", port);
    Stream.of("/", "\\", "?", "#")
        .forEach(end -> assertThat(Urls.originOf(origin + end + rest)).contains(origin));
  }

  @Property(seed = "2")
  void whateverParsesIsCanonical(
      @ForAll
          @net.jqwik.api.constraints.Chars({
            'a', 'B', '1', '0', 'x', '.', ':', '@', '/', '[', ']', '%', 'é', '\\'
          })
          @StringLength(max = 9)
          String text) {
    Urls.originOf("http://" + text)
        .ifPresent(origin -> assertThat(Origin.parse(origin.toString())).isEqualTo(origin));
  }
}
