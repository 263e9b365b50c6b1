package securebrowser.cli.shell;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The files {@code ID.*} in a directory that residents share. They belong to the process that has
 * locked {@code ID.lock}.
 *
 * <p>A sandbox may have put anything there. So we only ever unlink names of that form, and enter no
 * directory.
 */
record ResidentFiles(Path directory, UUID id, FileChannel lock, Object inode) implements Closeable {
  private static final Pattern NAME =
      Pattern.compile("([0-9a-f]{8}(-[0-9a-f]{4}){4}[0-9a-f]{8})\\..+");

  /** Empty if another process has them. */
  static Optional<ResidentFiles> claim(Path directory, UUID id) throws IOException {
    Path file = directory.resolve(id + ".lock");
    FileChannel lock = Sockets.openLock(file);
    try {
      if (lock.tryLock() != null) {
        return Optional.of(new ResidentFiles(directory, id, lock, Sockets.inodeOf(file)));
      }
    } catch (NoSuchFileException justRemoved) {
      // Another process had them a moment ago.
    }
    lock.close();
    return Optional.empty();
  }

  Path file(String suffix) {
    return directory.resolve(id + "." + suffix);
  }

  /** False once they have been removed, even if another resident now has the name. */
  boolean areInPlace() {
    try {
      return Sockets.inodeOf(file("lock")).equals(inode);
    } catch (IOException removed) {
      return false;
    }
  }

  /** Removes what killed residents have left beside these files. */
  void sweepOthers() throws IOException {
    Set<UUID> others = new HashSet<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(directory)) {
      for (Path file : files) {
        Matcher name = NAME.matcher(file.getFileName().toString());
        if (name.matches()) {
          others.add(UUID.fromString(name.group(1)));
        }
      }
    }
    others.remove(id);
    for (UUID other : others) {
      try {
        claim(directory, other).ifPresent(ResidentFiles::close);
      } catch (IOException notALock) {
        // No resident made that.
      }
    }
  }

  /** Removes them, with the lock last. */
  @Override
  public void close() {
    Path lockFile = file("lock");
    try (lock;
        DirectoryStream<Path> files = Files.newDirectoryStream(directory, id + ".*")) {
      if (areInPlace()) {
        for (Path file : files) {
          if (!file.equals(lockFile)) {
            Files.deleteIfExists(file);
          }
        }
        Files.delete(lockFile);
      }
    } catch (IOException e) {
      // The next resident sweeps up.
    }
  }
}
