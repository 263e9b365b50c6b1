package securebrowser.signin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import securebrowser.common.SiteName;
import securebrowser.config.Resources;
import securebrowser.config.Site;

/** Tests whose cases are lines of a file: cells between bars, of which the last is the answer. */
public final class Cases {
  private Cases() {}

  public static Stream<DynamicTest> of(
      Class<?> owner, String file, Function<List<String>, String> answer) {
    return Resources.text(owner, file)
        .lines()
        .filter(line -> !line.startsWith("#"))
        .map(
            line -> {
              List<String> cells = List.of(line.split(" \\| "));
              return dynamicTest(
                  line,
                  () ->
                      assertThat(answer.apply(cells))
                          .as(line)
                          .isEqualTo(cells.get(cells.size() - 1)));
            });
  }

  /** {@code keys} are those of a site file, in single quotes. */
  public static Site site(String keys) {
    String file = "{'secrets': 'human', " + keys + "}";
    return Site.parse(new SiteName("app"), "app.json", file.replace('\'', '"').getBytes(UTF_8));
  }
}
