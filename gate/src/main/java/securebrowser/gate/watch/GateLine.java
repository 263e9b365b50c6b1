package securebrowser.gate.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import securebrowser.common.json.Json;
import securebrowser.common.os.LineReader;

/** A connection to a running gate's watch socket. Closing it hands control back to the agent. */
final class GateLine implements AutoCloseable {
  private static final int MAX_BYTES = 32 << 20;

  private final SocketChannel channel;
  private final LineReader replies;

  GateLine(Path socket) throws IOException {
    channel = SocketChannel.open(UnixDomainSocketAddress.of(socket));
    replies = new LineReader(Channels.newInputStream(channel), MAX_BYTES);
  }

  Json ask(String what, Json params) throws IOException {
    Channels.newOutputStream(channel)
        .write((params.copy().put("ask", what) + "\n").getBytes(UTF_8));
    return Json.parse(replies.next().orElseThrow(EOFException::new));
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
