package securebrowser.cli.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import securebrowser.cli.Cases;
import securebrowser.common.Arguments;
import securebrowser.config.json.Trees;
import securebrowser.mcp.table.Verb;

class VerbsTest {
  @Test
  void everyVerbIsHandledAndParsed() {
    for (Verb verb : Verb.values()) {
      assertThat(ShellClient.handles(List.of(verb.toString()))).isTrue();
      // A verb with neither an action of its name nor a case would fail in another way.
      assertThatThrownBy(() -> Verbs.parse(List.of(verb.toString(), "--no-such-flag")))
          .isInstanceOf(Arguments.Wrong.class)
          .hasMessageContaining(verb.synopsis());
    }
  }

  @Test
  void aVerbOfANewerClientIsRefusedClearly() {
    assertThatThrownBy(() -> Verbs.parse(List.of("levitate")))
        .hasMessageContaining("started before an upgrade");
  }

  @Test
  void helpAfterTwoDashesIsText() {
    assertThat(ShellClient.handles(List.of("fill", "@e1", "--", "--help"))).isTrue();
    assertThat(ShellClient.handles(List.of("fill", "@e1", "--help"))).isFalse();
  }

  @Test
  void batchSplitsItsCommandsAsAShellDoes() {
    List<String> line = List.of("fill  \"a[b=\\\"c\\\"]\" '\\ \"' x\\ y '' \"\\d\"");
    assertThat(Batch.parse(new CommandWords(line, "")).commands())
        .containsExactly(List.of("fill", "a[b=\"c\"]", "\\ \"", "x y", "", "\\d"));
    assertThatThrownBy(() -> Verbs.parse(List.of("batch", "fill a it's")))
        .hasMessageContaining("' that is not closed");
  }

  @Test
  void optionThatWeHaveIsNotCalledAnotherTools() {
    assertThat(OtherWords.answer(List.of("wait", "--state", "hidden"))).isEmpty();
    assertThat(OtherWords.answer(List.of("login", "wiki", "--headed", "--help"))).isEmpty();
    assertThat(OtherWords.answer(List.of("open", "a", "--headed"))).isPresent();
  }

  @TestFactory
  Stream<DynamicTest> wordsBecomeSteps() {
    return Cases.in(
        getClass(),
        "verbs.txt",
        line -> Trees.text(Verbs.parse(List.of(line.strip().split(" ", -1)))));
  }
}
