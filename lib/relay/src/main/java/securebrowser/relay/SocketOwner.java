package securebrowser.relay;

import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Tells which OS user is at the other end of a loopback connection. */
final class SocketOwner {
  private static final int UID_COLUMN = 7;

  private SocketOwner() {}

  /** The installer makes all of our users local accounts. */
  static int uidOf(String user) throws IOException {
    try (Stream<String> accounts = Files.lines(Path.of("/etc/passwd"))) {
      return accounts
          .filter(account -> account.startsWith(user + ":"))
          .map(account -> Integer.parseInt(account.split(":", -1)[2]))
          .findFirst()
          .orElseThrow(() -> new IOException("no such user"));
    }
  }

  /** Looks for the peer's end, established, from 127.0.0.1 to 127.0.0.1, in the kernel's table. */
  static boolean is(int uid, Socket accepted) {
    String row =
        "0100007F:%04X 0100007F:%04X 01 ".formatted(accepted.getPort(), accepted.getLocalPort());
    // The table is read in pages, and a row can be missed while other sockets come and go.
    for (int attempt = 0;
        attempt < 3 && accepted.getInetAddress().getHostAddress().equals("127.0.0.1");
        attempt++) {
      try (Stream<String> table = Files.lines(Path.of("/proc/net/tcp"))) {
        String found = table.filter(line -> line.contains(row)).findFirst().orElse(null);
        if (found != null) {
          return found.strip().split(" +", -1)[UID_COLUMN].equals(Integer.toString(uid));
        }
      } catch (IOException e) {
        return false;
      }
    }
    return false;
  }
}
