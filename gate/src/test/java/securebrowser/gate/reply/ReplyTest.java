package securebrowser.gate.reply;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import securebrowser.gate.exchange.Exchange;
import securebrowser.gate.mask.KnownSecrets;
import securebrowser.gate.mask.PageText;
import securebrowser.mcp.Cuts;

class ReplyTest {
  @Test
  void notesThatAPageCausesLeaveRoomForWhatBecameOfTheAction(@TempDir Path exchange) {
    Reply reply =
        new Reply(new KnownSecrets().masker(), new Exchange(exchange, Optional.empty()), false);
    IntStream.range(0, 30).forEach(i -> reply.note("Refusal or download " + i));
    reply.note("The input was sent.");
    assertThat(reply.toResult().toString()).contains("The input was sent.");
  }

  @Test
  void noReplyPassesTheLimit_andTheCutNamesAFileWithAllOfIt(@TempDir Path exchange)
      throws IOException {
    Reply reply =
        new Reply(new KnownSecrets().masker(), new Exchange(exchange, Optional.empty()), false);
    String whole = "語\n".repeat(30_000);
    IntStream.range(0, 50).forEach(i -> reply.note(i + "語".repeat(600)));
    IntStream.range(0, 200).forEach(i -> reply.file(PageText.of("語".repeat(60)), out -> {}));
    assertThat(Cuts.bytes(reply.text(whole).toResult().text())).isBetween(38_000, 40_000);
    assertThat(Files.readString(exchange.resolve("result.txt"))).isEqualTo(whole);
  }
}
