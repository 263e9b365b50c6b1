package securebrowser.gate.watch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.EOFException;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import securebrowser.viewer.ViewerState;

@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FeedTest {
  @Test
  void reconnectsUntilItIsClosed_whichEndsLinesThatWaitForAnAnswer(@TempDir Path directory)
      throws IOException {
    Path socket = directory.resolve("watch");
    try (ServerSocketChannel gate = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      gate.bind(UnixDomainSocketAddress.of(socket));
      Feed feed = new Feed(socket, new ViewerState());
      feed.start();
      gate.accept().close();
      try (GateLine one = new GateLine(gate.accept());
          GateLine other = new GateLine(gate.accept())) {
        assertThat(List.of(one.receive(WatchRequest.class), other.receive(WatchRequest.class)))
            .extracting(WatchRequest::ask)
            .containsExactlyInAnyOrder(WatchRequest.Ask.FRAME, WatchRequest.Ask.VIEW);
        feed.close();
        for (GateLine line : List.of(one, other)) {
          assertThatThrownBy(() -> line.receive(WatchRequest.class))
              .isInstanceOf(EOFException.class);
        }
      }
    }
  }
}
