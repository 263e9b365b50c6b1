package securebrowser.relay;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.StandardProtocolFamily;
import java.nio.channels.SocketChannel;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import securebrowser.common.Origin;
import securebrowser.common.Secret;
import securebrowser.common.Threads;

/** What logout relies on. */
@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RelayTest {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  @Test
  void cutEndsAnOpenConnectionOnBothSides_andKeepsThePort() throws IOException {
    Relay relay =
        new Relay(
            Fixtures.policy("{}"), Fixtures.dialer("{}"), System.getProperty("user.name"), false);
    int port = portOf(relay);
    try (ServerSocket site = new ServerSocket(0, 1, LOOPBACK);
        Socket browser = socksTo(port, site.getLocalPort());
        Socket atSite = site.accept()) {
      browser.getOutputStream().write(7);
      assertThat(atSite.getInputStream().read()).isEqualTo(7);
      relay.cut();
      assertThatIOException().isThrownBy(() -> atSite.getInputStream().read());
      assertThatIOException().isThrownBy(() -> browser.getInputStream().read());
      assertThatIOException().isThrownBy(() -> new ServerSocket(port, 1, LOOPBACK).close());
    } finally {
      relay.close();
    }
  }

  @Test
  void loginOnAnotherPortCutsAConnectionThatNoBrowserHasVouchedFor() throws IOException {
    try (Relay relay =
            new Relay(
                Fixtures.policy("{}"),
                Fixtures.dialer("{}"),
                System.getProperty("user.name"),
                false);
        ServerSocket site = new ServerSocket(0, 1, LOOPBACK);
        Socket browser = socksTo(portOf(relay), site.getLocalPort());
        Socket atSite = site.accept()) {
      relay.apply(Fixtures.policy("{}"));
      browser.getOutputStream().write(7);
      assertThat(atSite.getInputStream().read()).isEqualTo(7);
      relay.apply(
          new NetworkPolicy(
              Set.of(Origin.parse("http://127.0.0.1:3")),
              Set.of("127.0.0.1"),
              Optional.of(Fixtures.profile("{}"))));
      assertThat(browser.getInputStream().read()).isEqualTo(-1);
    }
  }

  @Test
  void originThatWasReachedCountsAsALeakAfterItsConnectionHasEnded() throws IOException {
    NetworkPolicy signedIn =
        new NetworkPolicy(
            Set.of(Origin.parse("http://127.0.0.1")), Set.of("127.0.0.1"), Optional.empty());
    try (Relay relay =
            new Relay(
                Fixtures.policy("{}"),
                Fixtures.dialer("{}"),
                System.getProperty("user.name"),
                false);
        ServerSocket site = new ServerSocket(0, 1, LOOPBACK)) {
      assertThat(relay.hasReachedALeakOf(signedIn)).isFalse();
      socksTo(portOf(relay), site.getLocalPort()).close();
      assertThat(relay.hasReachedALeakOf(signedIn)).isTrue();
      assertThat(relay.hasReachedALeakOf(Fixtures.policy("{}"))).isFalse();
    }
  }

  @Test
  void proxyIsAskedForATunnelWithItsPassword() throws Exception {
    try (ServerSocket proxy = new ServerSocket(0, 1, LOOPBACK)) {
      String settings =
          "{\"proxy\": {\"server\": \"http://127.0.0.1:%d\", \"username\": \"u\", \"password\": \"op://V/I/p\"}}";
      Dialer dialer =
          new Dialer(
              Fixtures.profile(settings.formatted(proxy.getLocalPort())), () -> new Secret("p"));
      Future<Socket> tunnel =
          Threads.submit(
              "dial", () -> dialer.connect(Origin.parse("https://app.test"), new OpenSockets()));
      try (Socket atProxy = proxy.accept()) {
        assertThat(HttpHead.read(atProxy.getInputStream(), 1000))
            .isEqualTo(
                "CONNECT app.test:443 HTTP/1.1\r\nHost: app.test:443\r\nProxy-Authorization: Basic dTpw\r\n\r\n");
        atProxy.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(US_ASCII));
        tunnel.get().close();
      }
    }
  }

  @Test
  void socketThatArrivesAfterTheCutIsClosed() throws IOException {
    OpenSockets sockets = new OpenSockets();
    sockets.cutAll();
    try (Socket late = new Socket();
        ServerSocket site = new ServerSocket(0, 1, LOOPBACK)) {
      assertThatIOException().isThrownBy(() -> sockets.add(late));
      assertThat(late.isClosed()).isTrue();
      Origin origin = new Origin("http", "127.0.0.1", site.getLocalPort());
      assertThatIOException().isThrownBy(() -> Fixtures.dialer("{}").connect(origin, sockets));
    }
  }

  private static int portOf(Relay relay) {
    return Integer.parseInt(relay.chromiumFlags().get(0).replaceFirst(".*?:(\\d+);.*", "$1"));
  }

  // An IPv4 socket, as Chromium's is: the relay looks for its owner in that table.
  private static Socket socksTo(int relayPort, int sitePort) throws IOException {
    Socket socket = SocketChannel.open(StandardProtocolFamily.INET).socket();
    socket.connect(new InetSocketAddress(LOOPBACK, relayPort));
    DataOutputStream out = new DataOutputStream(socket.getOutputStream());
    out.write(new byte[] {5, 1, 0, 5, 1, 0, 3, 9});
    out.write("127.0.0.1".getBytes(US_ASCII));
    out.writeShort(sitePort);
    assertThat(socket.getInputStream().readNBytes(12)).startsWith(5, 0, 5, 0);
    return socket;
  }
}
