package securebrowser.common;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OriginTest {
  @ParameterizedTest
  @CsvSource({
    "HTTPS://App.Example.COM:443/, https://app.example.com",
    "http://app.example.com:, http://app.example.com",
    "https://bücher.example, https://xn--bcher-kva.example",
    "http://[0:0:0:0:0:0:0:1]:8080, http://[::1]:8080"
  })
  void spellingsOfOneOriginAreEqual(String written, String canonical) {
    assertThat(Origin.parse(written)).hasToString(canonical);
  }
}
