package securebrowser.cli.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import securebrowser.common.Arguments;

class VerbsTest {
  @Test
  void clientKnowsEveryVerb() {
    assertThat(Verbs.all()).map(Verb::name).isEqualTo(ShellClient.VERBS);
  }

  @Test
  void textAfterTwoDashesIsNeverAFlag() {
    assertThat(Verbs.parse(List.of("fill", "@e1", "--", "--json")).get("value").asText())
        .isEqualTo("--json");
    assertThat(ShellClient.handles(List.of("fill", "@e1", "--", "--help"))).isTrue();
    assertThatThrownBy(() -> Verbs.parse(List.of("click", "@e1", "--new-tab")))
        .isInstanceOf(Arguments.Wrong.class);
  }
}
