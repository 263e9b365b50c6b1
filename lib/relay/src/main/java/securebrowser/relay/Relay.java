package securebrowser.relay;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.stream.Collectors.toSet;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import securebrowser.common.Failure;
import securebrowser.common.Origin;
import securebrowser.common.Threads;

/**
 * A SOCKS5 relay through which Chromium makes every connection, so that the policy also holds for
 * redirects, workers, WebSockets and WebRTC. Of what it carries, it reads only the handshake of a
 * plain WebSocket, which names its sender and its path.
 *
 * <p>SOCKS names no scheme, so there is one port each for http, https and WebSockets. A fourth is
 * the {@link BrowserLine}. Only the browser's OS user is served. A proxy's password stays here,
 * where no page can ask for it.
 */
public final class Relay implements Egress {
  /**
   * The flags for a Chromium in which each context has a relay of its own. What has none gets a
   * proxy whose name does not resolve.
   */
  public static final List<String> SHARED_CHROMIUM_FLAGS = flagsFor("socks5://nowhere.invalid:1");

  private static final int HANDSHAKE_MILLIS = 10_000;
  private static final long ACCEPT_PAUSE_NANOS = 10_000_000;
  private static final int MAX_REACHED = 100_000;
  private static final int GRANTED = 0;
  private static final int REFUSED = 2;
  private static final int UNREACHABLE = 4;

  private volatile NetworkPolicy policy;
  private volatile Set<Origin> provedBound = Set.of();
  private volatile @Nullable ConnectionRules connectionRules;
  private final Dialer dialer;
  private final int browserUid;
  private final OpenSockets listeners = new OpenSockets();
  private final OpenSockets sockets = new OpenSockets();
  private final Map<Socket, Destination> destinations = new ConcurrentHashMap<>();
  private final Set<Origin> reached = ConcurrentHashMap.newKeySet();
  private final ConnectionFailures unreached = new ConnectionFailures();
  private final BrowserLine line = new BrowserLine();
  private final OtherPorts otherPorts = new OtherPorts(line);
  private final LocalNetwork localNetwork;
  private final String proxyServers;
  private final int linePort;

  private record Destination(Origin origin, boolean webSocket) {}

  /** What one of the ports does with a connection. */
  private interface Service {
    void serve(Socket client) throws IOException;
  }

  /** For a {@code remote} caller, this host's own networks are closed. */
  public Relay(NetworkPolicy policy, Dialer dialer, String browserUser, boolean remote)
      throws IOException {
    this.policy = policy;
    this.dialer = dialer;
    this.browserUid = SocketOwner.uidOf(browserUser);
    this.localNetwork = new LocalNetwork(() -> this.policy, dialer, line, remote);
    try {
      // Chromium sends WebSockets to the entry named socks.
      this.proxyServers =
          "http=socks5://127.0.0.1:"
              + listen(client -> serveWeb(client, "http"))
              + ";https=socks5://127.0.0.1:"
              + listen(client -> serveWeb(client, "https"))
              + ";socks=socks5://127.0.0.1:"
              + listen(this::serveWebSocket);
      this.linePort = listen(this::serveLine);
    } catch (IOException e) {
      listeners.cutAll();
      throw e;
    }
  }

  /**
   * The flags for a Chromium that is this relay's alone. The last is for the driver's sign-in.js,
   * which the launching Node must have loaded; without it the browser gets only one address space.
   */
  public List<String> chromiumFlags() {
    return Stream.concat(
            flagsFor(proxyServers).stream(), Stream.of("--secure-browser-relay=" + linePort))
        .toList();
  }

  @Override
  public Optional<Route> route() {
    return Optional.of(new Route(proxyServers, linePort));
  }

  /**
   * Uses {@code next} from now on. It ends each connection that this policy refuses, and each that
   * now needs bound cookies unless {@link #hasReachedALeakOf} has just seen them bound. It does not
   * wait for the browser, which is asked when it connects again.
   */
  @Override
  public synchronized void apply(NetworkPolicy next) {
    NetworkPolicy old = policy;
    policy = next;
    closeWhere(
        to ->
            next.refusal(to.origin(), to.webSocket()).isPresent()
                || (next.needsBoundCookies(to.origin())
                    && !old.needsBoundCookies(to.origin())
                    && !provedBound.contains(to.origin())));
    provedBound = Set.of();
  }

  /** Ends the open WebSockets that these rules cover, since they were opened under others. */
  @Override
  public synchronized void apply(ConnectionRules next) {
    connectionRules = next;
    closeWhere(to -> to.webSocket() && next.coversSockets(to.origin()));
  }

  /**
   * Whether the browser has ever been to an origin to which {@code next} would leak cookies. With
   * too many to remember, the answer is yes. It may wait for the browser, so it holds no lock.
   */
  @Override
  public boolean hasReachedALeakOf(NetworkPolicy next) {
    Set<Origin> all = Set.copyOf(reached);
    boolean leak =
        all.size() >= MAX_REACHED || all.stream().anyMatch(to -> otherPorts.leaks(next, to));
    provedBound = leak ? Set.of() : all.stream().filter(next::needsBoundCookies).collect(toSet());
    return leak;
  }

  /** Why a remote caller may not go there, if that is known without a name lookup. */
  @Override
  public Optional<String> remoteRefusal(Origin origin) {
    return localNetwork.plainRefusal(origin);
  }

  /** Why the latest connection there failed, if it did. */
  @Override
  public Optional<String> whyUnreached(Origin origin) {
    return unreached.causeAt(origin);
  }

  /** Why pages were kept from local addresses since the last call, in sentences for the agent. */
  @Override
  public List<String> takeLocalRefusals() {
    return Stream.concat(localNetwork.takeNotes().stream(), otherPorts.takeNotes().stream())
        .toList();
  }

  /**
   * When this returns, every connection is cut in both directions, and no other can be made. The
   * relay keeps its ports, on which anyone could otherwise listen for a browser that still runs.
   */
  @Override
  public void cut() {
    sockets.cutAll();
  }

  @Override
  public void close() {
    cut();
    listeners.cutAll();
  }

  /** They leave Chromium no way out but through a proxy. */
  private static List<String> flagsFor(String proxy) {
    return List.of(
        "--proxy-server=" + proxy,
        "--proxy-bypass-list=<-loopback>",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--webrtc-ip-handling-policy=disable_non_proxied_udp",
        "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
        "--disable-quic");
  }

  private void closeWhere(Predicate<Destination> refused) {
    destinations.forEach(
        (client, to) -> {
          if (refused.test(to)) {
            sockets.close(client);
          }
        });
  }

  private int listen(Service service) throws IOException {
    ServerSocket listener =
        listeners.add(
            new ServerSocket(0, 128, InetAddress.getByAddress(new byte[] {127, 0, 0, 1})));
    Threads.start("relay-accept", () -> accept(listener, service));
    return listener.getLocalPort();
  }

  private void accept(ServerSocket listener, Service service) {
    while (!listener.isClosed()) {
      try {
        Socket client = sockets.add(listener.accept());
        if (SocketOwner.is(browserUid, client)) {
          Threads.start("relay", () -> serve(client, service));
        } else {
          sockets.close(client);
        }
      } catch (IOException e) {
        // The listener closed, or this one connection failed; the loop's test tells which.
        // With no file descriptor left, each try fails at once.
        LockSupport.parkNanos(ACCEPT_PAUSE_NANOS);
      }
    }
  }

  private void serve(Socket client, Service service) {
    try {
      client.setTcpNoDelay(true);
      client.setSoTimeout(HANDSHAKE_MILLIS);
      service.serve(client);
    } catch (IOException | Failure e) {
      // Chromium sees a failed connection, and the page reports that.
    } finally {
      destinations.remove(client);
      sockets.close(client);
    }
  }

  private void serveLine(Socket node) throws IOException {
    node.setSoTimeout(0);
    line.serve(node.getInputStream(), node.getOutputStream(), localNetwork::answer);
  }

  private void serveWeb(Socket client, String scheme) throws IOException {
    Origin origin = readRequest(client, scheme);
    Socket server;
    unreached.forget(origin);
    try {
      if (!admit(client, origin, false)
          || !mayConnect(origin, false, () -> isSilent(client))
          || !localNetwork.admits(origin)) {
        reply(client, REFUSED);
        return;
      }
      server = dialer.connect(origin, sockets);
    } catch (IOException e) {
      unreached.note(origin, e);
      reply(client, UNREACHABLE);
      return;
    }
    try {
      reply(client, GRANTED);
      relay(client, server, any -> {});
    } finally {
      sockets.close(server);
    }
  }

  private void serveWebSocket(Socket client) throws IOException {
    Origin asked = readRequest(client, "http");
    reply(client, GRANTED);
    SocketOpening opening = new SocketOpening(client);
    Origin origin =
        new Origin(opening.isEncrypted() ? "https" : "http", asked.host(), asked.port());
    if (!admit(client, origin, true)
        || !mayConnect(origin, true, opening::isWanted)
        || !isNearEnough(opening, origin)) {
      return;
    }
    Optional<ConnectionRules> judge =
        Optional.ofNullable(connectionRules).filter(it -> it.coversSockets(origin));
    if (judge.isPresent() && !opening.isEncrypted()) {
      requireAdmitted(judge.get(), origin, opening.target(), opening);
    }
    Socket server = dialer.connect(origin, sockets);
    try {
      relay(
          client,
          server,
          any -> {
            // Until its request is written, Chromium may give the connection to another socket.
            if (judge.isPresent() && opening.isEncrypted()) {
              opening.shakeHandsWith(server);
              List<String> targets =
                  line.tryAsk("socket-targets " + origin + " " + opening.ageMillis());
              requireAdmitted(judge.get(), origin, targets, opening);
            }
            opening.sendTo(server);
          });
    } finally {
      sockets.close(server);
    }
  }

  private boolean mayConnect(Origin to, boolean webSocket, BooleanSupplier wanted) {
    ConnectionRules judge = connectionRules;
    String question = "own " + to + (webSocket ? " socket" : " web");
    return judge == null
        || judge.admitConnection(to, webSocket, () -> line.confirms(question), wanted);
  }

  /** A client that waits for its SOCKS reply sends nothing, unless it gives up. */
  private static boolean isSilent(Socket client) {
    try {
      client.setSoTimeout(1);
      client.getInputStream().skipNBytes(1);
      return false;
    } catch (IOException e) {
      return e instanceof SocketTimeoutException;
    }
  }

  private boolean isNearEnough(SocketOpening opening, Origin to) throws IOException {
    if (!localNetwork.isOpenToTheCaller(to)) {
      return false;
    }
    return localNetwork.admitsAnySocket(to)
        || (opening.isEncrypted()
            ? localNetwork.admitsEncryptedSocket(to)
            : localNetwork.allReach(opening.senders(), to));
  }

  private static void requireAdmitted(
      ConnectionRules judge, Origin to, List<String> targets, SocketOpening opening)
      throws IOException {
    if (!judge.admitSocket(to, targets, opening::isWanted) || !opening.isWanted()) {
      throw new IOException("not admitted");
    }
  }

  // No connection slips in under a policy that was replaced while the browser was being asked.
  private boolean admit(Socket client, Origin origin, boolean webSocket) {
    while (true) {
      NetworkPolicy judge = policy;
      if (!otherPorts.admits(judge, origin, webSocket)) {
        return false;
      }
      synchronized (this) {
        if (judge.equals(policy)) {
          destinations.put(client, new Destination(origin, webSocket));
          if (reached.size() < MAX_REACHED) {
            reached.add(origin);
          }
          return true;
        }
      }
    }
  }

  // Chromium offers no authentication, and always names the host as text.
  private static Origin readRequest(Socket client, String scheme) throws IOException {
    DataInputStream in = new DataInputStream(client.getInputStream());
    in.skipNBytes(1);
    in.skipNBytes(in.readUnsignedByte());
    client.getOutputStream().write(new byte[] {5, 0});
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

  /** Nothing goes from the client to the server until {@code first} has returned. */
  private static void relay(Socket client, Socket server, Service first) throws IOException {
    client.setSoTimeout(0);
    Threads.start(
        "relay-up",
        () -> {
          try (server) {
            first.serve(client);
            copy(client, server);
          } catch (IOException | Failure e) {
            // Closing the server's socket ends the other direction too.
          }
        });
    copy(server, client);
  }

  // The 8 KiB of transferTo would make a large file cost eight times the system calls.
  private static void copy(Socket from, Socket to) throws IOException {
    byte[] buffer = new byte[64 << 10];
    for (int count; (count = from.getInputStream().read(buffer)) >= 0; ) {
      to.getOutputStream().write(buffer, 0, count);
    }
  }
}
