package securebrowser.e2e.rig;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.atomic.AtomicInteger;
import securebrowser.common.Threads;

/** A port on loopback that counts its connections, and ends each at once. */
public final class Listener implements AutoCloseable {
  private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final AtomicInteger connections = new AtomicInteger();

  public Listener() throws IOException {
    var unused =
        Threads.submit(
            "count",
            () -> {
              while (true) {
                Socket client = server.accept();
                connections.incrementAndGet();
                client.close();
              }
            });
  }

  public int port() {
    return server.getLocalPort();
  }

  public int connections() {
    return connections.get();
  }

  @Override
  public void close() throws IOException {
    server.close();
  }
}
