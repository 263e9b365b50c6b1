package securebrowser.relay;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the browser sends first on a WebSocket's connection, which is kept from the server until it
 * is judged.
 */
final class SocketOpening {
  private static final int TLS_HANDSHAKE = 0x16;
  private static final int TLS_DATA = 0x17;
  // More than the encrypted end of a client's handshake, and less than any request of Chromium's.
  private static final int MIN_REQUEST_RECORD = 150;
  private static final int MAX_BYTES = 1 << 20;
  private static final String ORIGIN_HEADER = "Origin: ";

  private final Socket client;
  private final ByteArrayOutputStream kept = new ByteArrayOutputStream();
  private final long began = System.nanoTime();
  private final boolean encrypted;
  private @Nullable String head;

  /** Only the first byte tells wss from ws. */
  SocketOpening(Socket client) throws IOException {
    this.client = client;
    int first = new DataInputStream(client.getInputStream()).readUnsignedByte();
    kept.write(first);
    encrypted = first == TLS_HANDSHAKE;
  }

  boolean isEncrypted() {
    return encrypted;
  }

  /**
   * The Origin headers of a plain WebSocket. Chromium writes them, and a page's script cannot
   * change them.
   */
  List<String> senders() throws IOException {
    return head()
        .lines()
        .filter(header -> header.startsWith(ORIGIN_HEADER))
        .map(header -> header.substring(ORIGIN_HEADER.length()))
        .toList();
  }

  /** The path and query of a plain WebSocket. */
  List<String> target() throws IOException {
    return Stream.of(head().split(" ", 3))
        .skip(1)
        .limit(1)
        .filter(it -> it.startsWith("/"))
        .toList();
  }

  /**
   * For an encrypted WebSocket: lets the TLS handshake through, and keeps the record that begins
   * the request.
   */
  void shakeHandsWith(Socket server) throws IOException {
    DataInputStream in = new DataInputStream(client.getInputStream());
    for (int type = TLS_HANDSHAKE; ; type = in.readUnsignedByte(), kept.write(type)) {
      byte[] header = new byte[4];
      in.readFully(header);
      int length = ByteBuffer.wrap(header).getChar(2);
      kept.write(header);
      kept.write(in.readNBytes(length));
      if (type == TLS_DATA && length >= MIN_REQUEST_RECORD) {
        return;
      }
      sendTo(server);
    }
  }

  long ageMillis() {
    return Duration.ofNanos(System.nanoTime() - began).toMillis() + 1;
  }

  /** False once the page has given up, which closes the connection. */
  boolean isWanted() {
    try {
      client.setSoTimeout(1);
      InputStream in = client.getInputStream();
      for (int next = in.read(); next >= 0 && kept.size() < MAX_BYTES; next = in.read()) {
        kept.write(next);
      }
      return false;
    } catch (IOException e) {
      return e instanceof SocketTimeoutException;
    }
  }

  void sendTo(Socket server) throws IOException {
    client.setSoTimeout(0);
    kept.writeTo(server.getOutputStream());
    kept.reset();
  }

  private String head() throws IOException {
    if (head == null) {
      head = HttpHead.read(client.getInputStream(), MAX_BYTES);
      kept.write(head.getBytes(ISO_8859_1));
    }
    return head;
  }
}
