package securebrowser.relay;

import java.io.Closeable;
import java.io.IOException;
import java.net.Socket;
import java.util.HashSet;
import java.util.Set;

/** Sockets that end together, after which none can be added. */
final class OpenSockets {
  private final Set<Closeable> open = new HashSet<>();
  private boolean closed;

  /** Returns the socket, or closes it and throws if the others have been cut. */
  synchronized <T extends Closeable> T add(T socket) throws IOException {
    if (closed) {
      socket.close();
      throw new IOException("the relay is closed");
    }
    open.add(socket);
    return socket;
  }

  /** Ends one socket in the orderly way. */
  synchronized void close(Closeable socket) {
    open.remove(socket);
    try {
      socket.close();
    } catch (IOException e) {
      // Nothing more can be done with it.
    }
  }

  /** Resets every connection, so that the kernel also drops what it has not sent yet. */
  synchronized void cutAll() {
    closed = true;
    for (Closeable socket : Set.copyOf(open)) {
      try {
        if (socket instanceof Socket connection) {
          connection.setSoLinger(true, 0);
        }
      } catch (IOException alreadyClosed) {
        // Then there is nothing to reset.
      }
    }
    // Only now, since the end of one side has the relay close the other.
    Set.copyOf(open).forEach(this::close);
  }
}
