package securebrowser.cli.shell;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.EOFException;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Phaser;
import securebrowser.common.Failure;
import securebrowser.common.LineReader;
import securebrowser.common.Names;
import securebrowser.common.Records;
import securebrowser.common.SafeFiles;
import securebrowser.common.Threads;
import securebrowser.common.TrustedFiles;
import securebrowser.config.json.Trees;
import securebrowser.console.Host;
import securebrowser.console.Sandbox;

/** Where a user's background processes listen. */
final class Sockets {
  private static final int MAX_BASE_LENGTH = 20;
  private static final String SESSIONS = "the socket of a session's background process";

  private Sockets() {}

  /** What answers one connection. */
  interface Service {
    void answer(SocketChannel client) throws IOException;
  }

  /** Where the sessions' sockets are. The name is short, since a socket's path has 107 bytes. */
  static Path directory() throws IOException {
    return ownDirectory(
        Integer.toString(System.getProperty("securebrowser.install", "").hashCode() & 0xffff, 36));
  }

  /** Where the residents' own sockets are. */
  static Path residents() throws IOException {
    return ownDirectory("residents");
  }

  /** Fails unless both directories are ours alone. */
  static void checkPrivate() throws IOException {
    directory();
    residents();
  }

  private static Path ownDirectory(String suffix) throws IOException {
    int uid = Host.uid();
    Path base = Path.of(Host.variable("XDG_RUNTIME_DIR").orElse("/tmp"));
    boolean usable =
        base.toString().length() <= MAX_BASE_LENGTH
            && Files.isDirectory(base)
            && TrustedFiles.ownerOf(base) == uid;
    Path directory = (usable ? base : Path.of("/tmp")).resolve("sb-" + uid + "-" + suffix);
    try {
      SafeFiles.privateDirectory(directory);
    } catch (IOException e) {
      Sandbox.check(e.toString(), SESSIONS);
      throw e;
    }
    if (!isPrivate(directory)) {
      throw new Failure(directory + " is not private to you; remove it, or set XDG_RUNTIME_DIR");
    }
    return directory;
  }

  /** False for a link too, whose own mode is open to all. */
  static boolean isPrivate(Path directory) throws IOException {
    return TrustedFiles.ownerOf(directory) == Host.uid()
        && ((int) Files.getAttribute(directory, "unix:mode", NOFOLLOW_LINKS) & 077) == 0;
  }

  /** Creates the file if need be, but not through a link, which a sandbox can plant in /tmp. */
  static FileChannel openLock(Path file) throws IOException {
    return FileChannel.open(
        file,
        Set.of(CREATE, READ, WRITE, NOFOLLOW_LINKS),
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(SafeFiles.PRIVATE)));
  }

  static Object inodeOf(Path file) throws IOException {
    return Files.getAttribute(file, "unix:ino", NOFOLLOW_LINKS);
  }

  static Path of(String session) throws IOException {
    return directory().resolve(Names.check("session", session) + ".sock");
  }

  /** Replaces a stale socket, so the caller must hold its lock. */
  static ServerSocketChannel bind(Path socket) throws IOException {
    Files.deleteIfExists(socket);
    return ServerSocketChannel.open(StandardProtocolFamily.UNIX)
        .bind(UnixDomainSocketAddress.of(socket));
  }

  /**
   * Answers in the background until the listener closes. Each client is a party of {@code life}.
   */
  static void serve(ServerSocketChannel listener, Phaser life, Service service) {
    Threads.start(
        "listener",
        () -> {
          try {
            while (true) {
              SocketChannel client = listener.accept();
              Threads.start("client", () -> answer(client, life, service));
            }
          } catch (IOException listenerClosed) {
            // Its session, or the resident, has ended.
          }
        });
  }

  private static void answer(SocketChannel client, Phaser life, Service service) {
    boolean alive = life.register() >= 0;
    try (client) {
      if (alive) {
        service.answer(client);
      }
    } catch (IOException | Failure clientGone) {
      // There is nobody to tell.
    } finally {
      life.arriveAndDeregister();
    }
  }

  static JsonNode ask(SocketChannel channel, Record request) throws IOException {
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
  static void send(SocketChannel channel, Record message) throws IOException {
    for (ByteBuffer rest = ByteBuffer.wrap(Trees.line(Records.tree(message)));
        rest.hasRemaining(); ) {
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
