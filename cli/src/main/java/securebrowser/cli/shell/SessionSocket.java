package securebrowser.cli.shell;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import securebrowser.common.Failure;

/** A session's name among all of a user's processes: a lock, and the socket that it guards. */
record SessionSocket(FileChannel lock, ServerSocketChannel listener, Path path, Object inode) {
  /** Another process has the session. */
  static final class Taken extends Failure {
    private static final long serialVersionUID = 1;

    Taken(String session) {
      super("another process has just opened the session " + session + "; try again");
    }
  }

  static SessionSocket claim(String session) throws IOException {
    Path path = Sockets.of(session);
    FileChannel lock = Sockets.openLock(path.resolveSibling(session + ".lock"));
    try {
      if (lock.tryLock() == null) {
        throw new Taken(session);
      }
      return new SessionSocket(lock, Sockets.bind(path), path, Sockets.inodeOf(path));
    } catch (IOException | Failure e) {
      lock.close();
      throw e;
    }
  }

  /** False once the file has been removed, even if another process has made a new one. */
  boolean isInPlace() {
    try {
      return Sockets.inodeOf(path).equals(inode);
    } catch (IOException removed) {
      return false;
    }
  }

  void close() {
    try (lock;
        listener) {
      if (isInPlace()) {
        Files.delete(path);
      }
    } catch (IOException e) {
      // The next session of this name replaces a stale socket.
    }
  }
}
