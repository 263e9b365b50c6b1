package securebrowser.relay;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import securebrowser.common.Failure;
import securebrowser.common.Origin;
import securebrowser.common.os.Threads;

/**
 * A SOCKS5 relay through which Chromium makes every connection, so that the policy also holds for
 * redirects, workers, WebSockets and WebRTC. It does not read what it carries.
 *
 * <p>SOCKS names no scheme, so there is one port each for http, https and WebSockets. Only the
 * browser's OS user is served. A proxy's password stays here, where no page can ask for it.
 */
public final class Relay implements AutoCloseable {
  private static final int HANDSHAKE_MILLIS = 10_000;
  private static final int TLS_HANDSHAKE = 0x16;
  private static final int GRANTED = 0;
  private static final int REFUSED = 2;
  private static final int UNREACHABLE = 4;

  private final NetworkPolicy policy;
  private final Dialer dialer;
  private final int browserUid;
  private final List<ServerSocket> listeners = new ArrayList<>();
  private final Set<Socket> clients = ConcurrentHashMap.newKeySet();
  private final String rules;
  private volatile boolean cut;

  public Relay(NetworkPolicy policy, Dialer dialer, String browserUser) throws IOException {
    this.policy = policy;
    this.dialer = dialer;
    this.browserUid = SocketOwner.uidOf(browserUser);
    // Chromium sends WebSockets to the entry named socks.
    this.rules = String.join(";", listen("http"), listen("https"), listen("socks"));
  }

  /** The flags that leave Chromium no other way out. */
  public List<String> chromiumFlags() {
    return List.of(
        "--proxy-server=" + rules,
        "--proxy-bypass-list=<-loopback>",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--webrtc-ip-handling-policy=disable_non_proxied_udp",
        "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
        "--disable-quic");
  }

  /**
   * Ends every connection and refuses new ones. It keeps its ports, on which anyone could otherwise
   * listen for a browser that still runs.
   */
  public void cut() {
    cut = true;
    clients.forEach(Relay::closeQuietly);
  }

  @Override
  public void close() {
    listeners.forEach(Relay::closeQuietly);
    cut();
  }

  private String listen(String lane) throws IOException {
    ServerSocket listener =
        new ServerSocket(0, 128, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
    listeners.add(listener);
    Threads.start("egress-" + lane, () -> accept(listener, lane));
    return lane + "=socks5://127.0.0.1:" + listener.getLocalPort();
  }

  private void accept(ServerSocket listener, String lane) {
    while (!listener.isClosed()) {
      try {
        Socket client = listener.accept();
        if (SocketOwner.is(browserUid, client)) {
          clients.add(client);
          Threads.start("egress", () -> serve(client, lane));
        } else {
          client.close();
        }
      } catch (IOException e) {
        // The listener closed, or this one connection failed; the loop's test tells which.
      }
    }
  }

  private void serve(Socket client, String lane) {
    try (client) {
      // It is among the clients by now, so a later cut closes it.
      if (cut) {
        return;
      }
      client.setTcpNoDelay(true);
      client.setSoTimeout(HANDSHAKE_MILLIS);
      DataInputStream in = new DataInputStream(client.getInputStream());
      Origin asked =
          readRequest(in, client.getOutputStream(), lane.equals("https") ? "https" : "http");
      if (lane.equals("socks")) {
        serveWebSocket(client, asked);
      } else {
        serveWeb(client, asked);
      }
    } catch (IOException | Failure e) {
      // Chromium sees a failed connection, and the page reports that.
    } finally {
      clients.remove(client);
    }
  }

  private void serveWeb(Socket client, Origin origin) throws IOException {
    if (policy.refusal(origin, false).isPresent()) {
      reply(client, REFUSED);
      return;
    }
    Socket server;
    try {
      server = dialer.connect(origin);
    } catch (IOException e) {
      reply(client, UNREACHABLE);
      return;
    }
    try (server) {
      reply(client, GRANTED);
      relay(client, server);
    }
  }

  // Only the first byte tells wss from ws.
  private void serveWebSocket(Socket client, Origin asked) throws IOException {
    reply(client, GRANTED);
    int first = client.getInputStream().read();
    Origin origin =
        new Origin(first == TLS_HANDSHAKE ? "https" : "http", asked.host(), asked.port());
    if (first >= 0 && policy.refusal(origin, true).isEmpty()) {
      try (Socket server = dialer.connect(origin)) {
        server.getOutputStream().write(first);
        relay(client, server);
      }
    }
  }

  // Chromium offers no authentication, and always names the host as text.
  private static Origin readRequest(DataInputStream in, OutputStream out, String scheme)
      throws IOException {
    in.skipNBytes(1);
    in.skipNBytes(in.readUnsignedByte());
    out.write(new byte[] {5, 0});
    if (in.readInt() != 0x05010003) {
      throw new IOException("not a CONNECT to a named host");
    }
    String host = new String(in.readNBytes(in.readUnsignedByte()), US_ASCII);
    return new Origin(
        scheme,
        host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host,
        in.readUnsignedShort());
  }

  private static void reply(Socket client, int status) throws IOException {
    client.getOutputStream().write(new byte[] {5, (byte) status, 0, 1, 0, 0, 0, 0, 0, 0});
  }

  private static void relay(Socket client, Socket server) throws IOException {
    client.setSoTimeout(0);
    Threads.start(
        "egress-up",
        () -> {
          try (server) {
            client.getInputStream().transferTo(server.getOutputStream());
          } catch (IOException e) {
            // Closing the server's socket ends the other direction too.
          }
        });
    server.getInputStream().transferTo(client.getOutputStream());
  }

  private static void closeQuietly(AutoCloseable socket) {
    try {
      socket.close();
    } catch (Exception e) {
      // Nothing more can be done with it.
    }
  }
}
