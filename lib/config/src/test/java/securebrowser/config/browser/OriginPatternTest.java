package securebrowser.config.browser;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import securebrowser.common.Origin;

class OriginPatternTest {
  @ParameterizedTest
  @CsvSource({
    "https://example.com., https://example.com, true",
    "https://example.com., https://example.com., true",
    "https://example.com, https://example.com., true",
    "https://*.example.com.:8443, https://a.example.com:8443, true",
    "https://*.example.com., https://example.com, false",
    "https://example.com., https://example.com.evil.test, false"
  })
  void finalDotMakesNoDifference(String pattern, String origin, boolean matches) {
    assertThat(OriginPattern.parse(pattern).matches(Origin.parse(origin))).isEqualTo(matches);
  }
}
