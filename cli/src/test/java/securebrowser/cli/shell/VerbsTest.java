package securebrowser.cli.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import securebrowser.cli.Cases;
import securebrowser.config.json.Trees;

class VerbsTest {
  @Test
  void clientKnowsEveryVerb() {
    assertThat(Verbs.all()).map(Verb::name).isEqualTo(ShellClient.VERBS);
  }

  @Test
  void helpAfterTwoDashesIsText() {
    assertThat(ShellClient.handles(List.of("fill", "@e1", "--", "--help"))).isTrue();
    assertThat(ShellClient.handles(List.of("fill", "@e1", "--help"))).isFalse();
  }

  @TestFactory
  Stream<DynamicTest> wordsBecomeSteps() {
    return Cases.in(
        getClass(),
        "verbs.txt",
        line -> Trees.text(Verbs.parse(List.of(line.strip().split(" ", -1)))));
  }
}
