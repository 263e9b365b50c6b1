package securebrowser.cli.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import securebrowser.common.Records;

/** The two messages that convert themselves agree with the binder at the other end. */
class SessionMessagesTest {
  @Test
  void commandIsReadAsItIsWritten() {
    SessionMessages.Command command =
        new SessionMessages.Command(List.of("back"), false, Optional.empty(), "/d");

    assertThat(Records.read(command.tree(), SessionMessages.Command.class)).isEqualTo(command);
  }

  @Test
  void answerIsReadAsItIsWritten() {
    SessionMessages.Printed printed = new SessionMessages.Printed(2, "o", "e");

    assertThat(SessionMessages.Printed.of(Records.tree(printed))).isEqualTo(printed);
  }
}
