package securebrowser.gate.watch;

import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import securebrowser.common.LineReader;
import securebrowser.common.Records;

/** One end of a gate's watch socket. Closing it hands control back to the agent. */
final class GateLine implements AutoCloseable {
  private static final int MAX_BYTES = 32 << 20;

  private final SocketChannel channel;
  private final LineReader lines;

  GateLine(SocketChannel channel) {
    this.channel = channel;
    this.lines = new LineReader(Channels.newInputStream(channel), MAX_BYTES);
  }

  static GateLine to(Path socket) throws IOException {
    return new GateLine(SocketChannel.open(UnixDomainSocketAddress.of(socket)));
  }

  <T> T ask(WatchRequest request, Class<T> answer) throws IOException {
    send(request);
    return receive(answer);
  }

  void send(Object message) throws IOException {
    OutputStream out = Channels.newOutputStream(channel);
    out.write(Records.bytes(message));
    out.write('\n');
  }

  <T> T receive(Class<T> type) throws IOException {
    return Records.read(lines.next().orElseThrow(EOFException::new), type);
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
