package securebrowser.gate.reply;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import securebrowser.gate.exchange.Exchange;
import securebrowser.gate.mask.KnownSecrets;

class ReplyTest {
  @Test
  void notesThatAPageCausesLeaveRoomForWhatBecameOfTheAction(@TempDir Path exchange) {
    Reply reply =
        new Reply(new KnownSecrets().masker(), new Exchange(exchange, Optional.empty()), false);
    IntStream.range(0, 30).forEach(i -> reply.note("Refusal or download " + i));
    reply.note("The input was sent.");
    assertThat(reply.toResult().toString()).contains("The input was sent.");
  }
}
