package securebrowser.cli.shell;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.EOFException;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import securebrowser.common.Failure;
import securebrowser.common.LineReader;
import securebrowser.common.Names;
import securebrowser.common.SafeFiles;
import securebrowser.common.TrustedFiles;
import securebrowser.config.json.Trees;
import securebrowser.console.Host;
import securebrowser.console.Sandbox;

/** Where a user's background processes listen. */
final class Sockets {
  private static final int MAX_BASE_LENGTH = 20;
  private static final String SESSIONS = "the socket of a session's background process";

  private Sockets() {}

  /** A directory that is ours alone. Its name is short, since a socket's path has 107 bytes. */
  static Path directory() throws IOException {
    int uid = Host.uid();
    Path base = Path.of(Host.variable("XDG_RUNTIME_DIR").orElse("/tmp"));
    boolean usable =
        base.toString().length() <= MAX_BASE_LENGTH
            && Files.isDirectory(base)
            && TrustedFiles.ownerOf(base) == uid;
    String install =
        Integer.toString(System.getProperty("securebrowser.install", "").hashCode() & 0xffff, 36);
    Path directory = (usable ? base : Path.of("/tmp")).resolve("sb-" + uid + "-" + install);
    try {
      SafeFiles.privateDirectory(directory);
    } catch (IOException e) {
      Sandbox.check(e.toString(), SESSIONS);
      throw e;
    }
    if (TrustedFiles.ownerOf(directory) != uid
        || ((int) Files.getAttribute(directory, "unix:mode", NOFOLLOW_LINKS) & 077) != 0) {
      throw new Failure(directory + " is not private to you; remove it, or set XDG_RUNTIME_DIR");
    }
    return directory;
  }

  static Path of(String session) throws IOException {
    return directory().resolve(Names.check("session", session) + ".sock");
  }

  /** The file that a session's process locks, and writes its id in. */
  static Path lockOf(String session) throws IOException {
    return of(session).resolveSibling(session + ".lock");
  }

  static JsonNode ask(SocketChannel channel, JsonNode request) throws IOException {
    send(channel, request);
    return receive(channel);
  }

  /** Empty for a socket that is missing or stale. */
  static Optional<SocketChannel> connect(Path socket) {
    try {
      return Optional.of(SocketChannel.open(UnixDomainSocketAddress.of(socket)));
    } catch (IOException nobodyThere) {
      Sandbox.check(nobodyThere.toString(), SESSIONS);
      return Optional.empty();
    }
  }

  // Not through a stream, whose lock on Java 17 would make a write wait for a read.
  static void send(SocketChannel channel, JsonNode message) throws IOException {
    for (ByteBuffer rest = ByteBuffer.wrap(Trees.line(message)); rest.hasRemaining(); ) {
      channel.write(rest);
    }
  }

  static JsonNode receive(SocketChannel channel) throws IOException {
    return Trees.parse(
        new LineReader(Channels.newInputStream(channel), 256 << 20)
            .next()
            .orElseThrow(EOFException::new));
  }
}
