package securebrowser.gate.policy;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebUrlTest {
  @ParameterizedTest
  @CsvSource({
    "example.com/a, https://example.com/a",
    "localhost:3000, http://localhost:3000",
    "About:Blank, about:blank",
    "HTTP://a.example, HTTP://a.example"
  })
  void webAddressesPass(String written, String sent) {
    assertThat(new WebUrl(written).text()).isEqualTo(sent);
  }

  @Property(seed = "8")
  void noSpellingOfAnotherSchemePasses(@ForAll Random random) {
    for (String url :
        List.of(
            "file:///etc/passwd",
            "view-source:file:///x",
            "javascript:alert()",
            "chrome://gpu",
            "data:,x",
            "about:srcdoc")) {
      String disguised =
          " \u0001".substring(random.nextInt(3))
              + url.chars()
                  .mapToObj(
                      c ->
                          (char) (random.nextBoolean() ? c : Character.toUpperCase(c))
                              + "\t\n\r".substring(random.nextInt(4)))
                  .collect(joining());
      assertThatThrownBy(() -> new WebUrl(disguised)).isInstanceOf(ToolError.class);
    }
  }
}
