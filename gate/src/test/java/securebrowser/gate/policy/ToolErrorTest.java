package securebrowser.gate.policy;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import securebrowser.common.Records;
import securebrowser.config.json.Trees;
import securebrowser.gate.exchange.Exchange;
import securebrowser.gate.mask.KnownSecrets;
import securebrowser.gate.mask.PageText;
import securebrowser.gate.reply.Reply;
import securebrowser.mcp.ToolResult;
import securebrowser.mcp.table.CodedMessage;
import securebrowser.mcp.table.Wording;

/** An error on its way from the gate to an interface's words. */
class ToolErrorTest {
  @TempDir Path exchange;

  @ParameterizedTest
  @EnumSource(
      names = {"PLAIN", "DOWNLOAD_FAILED"},
      mode = EnumSource.Mode.EXCLUDE)
  void theShellNamesCommandsWhereMcpNamesTools(CodedMessage.Code code) {
    String first = code == CodedMessage.Code.WRONG_ARGUMENT ? "secure_read" : "a";
    ToolResult.Data sent =
        sent(
            new ToolError(
                ToolError.Code.FAILED,
                code.with(
                    first, "b", code == CodedMessage.Code.WRONG_ARGUMENT ? "c" : "browser_tabs")));
    assertThat(sent.worded(sent.text(), Wording.MCP)).containsPattern("(browser|secure)_");
    assertThat(sent.worded(sent.text(), Wording.SHELL))
        .contains("secure-browser ")
        .doesNotContainPattern("(browser|secure)_");
  }

  @Test
  void thePagesWordsAreNotReworded() {
    ToolResult.Data sent =
        sent(new ToolError(ToolError.Code.FAILED, PageText.of("no browser_tabs")));
    assertThat(sent.worded(sent.text(), Wording.SHELL)).isEqualTo("no browser_tabs");
  }

  @Test
  void whatIsMaskedInTheSentenceIsNotInTheData() {
    String canary = "ghp_" + "a1B2c3D4e5F6".repeat(3);
    CodedMessage.Code code = CodedMessage.Code.UNKNOWN_SECRET;
    assertThat(sent(new ToolError(ToolError.Code.FAILED, code.with("plain", "pin"))).messages())
        .hasSize(1);
    assertThat(
            Trees.text(
                Records.tree(sent(new ToolError(ToolError.Code.FAILED, code.with(canary, "pin"))))))
        .contains("[masked")
        .doesNotContain(canary);
  }

  @Test
  void aNewerGatesCodeLeavesItsSentence() {
    String json = "{'text':'new','messages':{'new':{'code':'LATER','data':[]}}}".replace('\'', '"');
    assertThat(Records.read(Trees.parse(json), ToolResult.Data.class).worded("new", Wording.SHELL))
        .isEqualTo("new");
  }

  private ToolResult.Data sent(ToolError error) {
    Reply reply =
        new Reply(new KnownSecrets().masker(), new Exchange(exchange, Optional.empty()), true);
    return Records.read(Records.tree(reply.error(error).toResult()), ToolResult.class)
        .structuredContent()
        .orElseThrow();
  }
}
