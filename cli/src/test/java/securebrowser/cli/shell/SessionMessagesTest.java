package securebrowser.cli.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import securebrowser.common.Records;
import securebrowser.config.json.Trees;

/** A session's process of 0.1.0 reads and writes exactly these forms. */
class SessionMessagesTest {
  @Test
  void commandIsReadAsItIsWritten() {
    SessionMessages.Command command =
        new SessionMessages.Command(List.of("back"), false, Optional.empty(), "/d");
    assertThat(Trees.text(command.tree()))
        .isEqualTo("{\"words\":[\"back\"],\"json\":false,\"directory\":\"/d\"}");
    assertThat(Records.read(command.tree(), SessionMessages.Command.class)).isEqualTo(command);
  }

  @Test
  void answerIsReadAsItIsWritten() {
    SessionMessages.Printed printed = new SessionMessages.Printed(2, "o", "e");
    assertThat(Trees.text(Records.tree(printed)))
        .isEqualTo("{\"status\":2,\"out\":\"o\",\"err\":\"e\"}");
    assertThat(SessionMessages.Printed.of(Records.tree(printed))).isEqualTo(printed);
  }
}
