package securebrowser.gate.watch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import securebrowser.config.json.Trees;
import securebrowser.mcp.table.Tool;

class UnseenPageTest {
  private final UnseenPage page = new UnseenPage();

  @BeforeEach
  void use() {
    page.noteInput();
  }

  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.EXCLUDE,
      names = {"BROWSER_SNAPSHOT", "BROWSER_TAKE_SCREENSHOT", "BROWSER_NAVIGATE"})
  void noOtherToolCountsUnlessItsReplyHasThePage(Tool tool) {
    page.noteReply(tool, Trees.object(), /* succeeded= */ true, /* revealing= */ false);
    assertThat(refuses(Tool.BROWSER_CLICK, "{}")).isTrue();
    page.noteReply(tool, Trees.object(), /* succeeded= */ true, /* revealing= */ true);
    assertThat(refuses(Tool.BROWSER_CLICK, "{}")).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          BROWSER_SNAPSHOT        | {}                             | true  | true
          BROWSER_SNAPSHOT        | {"interactive": true}          | true  | true
          BROWSER_SNAPSHOT        | {}                             | false | false
          BROWSER_SNAPSHOT        | {"target": "h1"}               | true  | false
          BROWSER_SNAPSHOT        | {"depth": 1}                   | true  | false
          BROWSER_SNAPSHOT        | {"filename": "a.txt"}          | true  | false
          BROWSER_TAKE_SCREENSHOT | {}                             | true  | true
          BROWSER_NAVIGATE        | {"url": "https://a.example/"}  | true  | true
          BROWSER_NAVIGATE        | {"url": "https://a.example/"}  | false | false
          BROWSER_NAVIGATE        | {"url": "https://a.example/#"} | true  | false
          """)
  void onlyTheWholePageCounts(Tool tool, String arguments, boolean succeeded, boolean seen) {
    page.noteReply(tool, Trees.parse(arguments), succeeded, /* revealing= */ false);
    assertThat(refuses(Tool.BROWSER_CLICK, "{}")).isEqualTo(!seen);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          BROWSER_EVALUATE | {}                                               | true
          SECURE_ACT       | {"action": "reload"}                             | true
          BROWSER_TABS     | {"action": "close", "url": "https://a.example/"} | true
          BROWSER_TABS     | {"action": "list"}                               | false
          SECURE_ACT       | {"action": "wait_load"}                          | false
          SECURE_READ      | {"what": "text"}                                 | false
          """)
  void whatActsIsRefusedEachTime(Tool tool, String arguments, boolean refused) {
    assertThat(refuses(tool, arguments)).isEqualTo(refused);
    assertThat(refuses(tool, arguments)).isEqualTo(refused);
  }

  private boolean refuses(Tool tool, String arguments) {
    return catchThrowable(() -> page.requireSeenBefore(tool, Trees.parse(arguments))) != null;
  }
}
