package securebrowser.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import securebrowser.browser.Profile;
import securebrowser.browser.ProxySettings;
import securebrowser.common.Hosts;
import securebrowser.common.Origin;
import securebrowser.common.Secret;

/** Opens a connection, directly or through the profile's proxy. */
public final class Dialer {
  private static final int CONNECT_MILLIS = 10_000;
  private static final int MAX_PROXY_HEAD = 16 << 10;

  private final @Nullable ProxySettings proxy;
  private final Optional<Secret> password;

  /**
   * {@code keeper} is asked for the proxy's password if it has one, except in the anonymous
   * profile.
   */
  public Dialer(Profile profile, Supplier<Secret> keeper) {
    proxy = profile.browser().proxy().orElse(null);
    password =
        proxy == null || profile.name().isAnonymous()
            ? Optional.empty()
            : proxy.password().map(ref -> keeper.get());
  }

  Socket connect(Origin origin) throws IOException {
    if (proxy == null || proxy.bypasses(origin.host())) {
      return direct(origin);
    }
    Socket socket = direct(proxy.server());
    try {
      tunnel(socket, origin.host() + ":" + origin.port(), proxy.username().orElse(""));
      return socket;
    } catch (IOException e) {
      socket.close();
      throw e;
    }
  }

  private void tunnel(Socket socket, String target, String username) throws IOException {
    String authorization =
        password
            .map(secret -> (username + ":" + secret.reveal()).getBytes(UTF_8))
            .map(
                pair ->
                    "Proxy-Authorization: Basic "
                        + Base64.getEncoder().encodeToString(pair)
                        + "\r\n")
            .orElse("");
    socket.setSoTimeout(CONNECT_MILLIS);
    socket
        .getOutputStream()
        .write(
            ("CONNECT " + target + " HTTP/1.1\r\nHost: " + target + "\r\n" + authorization + "\r\n")
                .getBytes(UTF_8));
    // The proxy's answer never reaches the page: an error page could quote the credentials.
    if (!readHead(socket.getInputStream()).matches("(?s)HTTP/1\\.[01] 2\\d\\d.*")) {
      throw new IOException("the proxy refused");
    }
    socket.setSoTimeout(0);
  }

  private static String readHead(InputStream in) throws IOException {
    StringBuilder head = new StringBuilder();
    while (head.indexOf("\r\n\r\n", Math.max(0, head.length() - 4)) < 0) {
      int next = in.read();
      if (next < 0 || head.length() > MAX_PROXY_HEAD) {
        throw new IOException("no answer from the proxy");
      }
      head.append((char) next);
    }
    return head.toString();
  }

  private static Socket direct(Origin origin) throws IOException {
    IOException failure = new IOException("no address");
    for (InetAddress address : addressesOf(origin.host())) {
      Socket socket = new Socket();
      try {
        socket.connect(new InetSocketAddress(address, origin.port()), CONNECT_MILLIS);
        socket.setTcpNoDelay(true);
        return socket;
      } catch (IOException e) {
        socket.close();
        failure = e;
      }
    }
    throw failure;
  }

  // Plain http is accepted for these names, so no resolver may send them elsewhere.
  private static List<InetAddress> addressesOf(String host) throws IOException {
    if (Hosts.cookieReaches(".localhost", host)) {
      return List.of(InetAddress.getAllByName("127.0.0.1")[0], InetAddress.getAllByName("::1")[0]);
    }
    return List.of(InetAddress.getAllByName(host));
  }
}
