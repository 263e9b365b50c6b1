package securebrowser.gate.exchange;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import jnr.constants.platform.OpenFlags;
import jnr.posix.FileStat;
import jnr.posix.POSIX;
import jnr.posix.POSIXFactory;

/**
 * Opens what a caller staged, with the calls that Java lacks. Loading them takes half a second, so
 * they are in a class that only an upload uses.
 */
final class StagedFiles {
  private static final POSIX SYSTEM = POSIXFactory.getNativePOSIX();
  // Without O_NONBLOCK, opening a FIFO would wait for a writer.
  private static final int FLAGS =
      OpenFlags.O_RDONLY.intValue()
          | OpenFlags.O_NOFOLLOW.intValue()
          | OpenFlags.O_NONBLOCK.intValue();

  /** An open descriptor. A name under its path is looked up in it, as openat would. */
  private record Descriptor(int number) implements AutoCloseable {
    static Descriptor open(Path path) throws IOException {
      int number = SYSTEM.open(path.toString(), FLAGS, 0);
      if (number < 0) {
        throw new IOException("cannot be opened");
      }
      return new Descriptor(number);
    }

    Path path() {
      return Path.of("/proc/self/fd/" + number);
    }

    @Override
    public void close() {
      SYSTEM.close(number);
    }
  }

  private StagedFiles() {}

  /** Opens a regular file that has one name only, following no link below {@code root}. */
  static FileChannel open(Path root, Path relative) throws IOException {
    Path real = root.toRealPath();
    try (Descriptor file = descend(real, relative)) {
      FileStat status = SYSTEM.allocateStat();
      boolean single =
          SYSTEM.fstat(file.number(), status) == 0 && status.isFile() && status.nlink() == 1;
      // Read after the count: removing a second link would make the count 1, but shows here.
      Path name = Files.readSymbolicLink(file.path());
      if (!single || !name.equals(real.resolve(relative))) {
        throw new IOException("not a regular file with this one name");
      }
      return FileChannel.open(file.path());
    }
  }

  private static Descriptor descend(Path root, Path relative) throws IOException {
    Descriptor reached = Descriptor.open(root);
    for (Path name : relative) {
      try (Descriptor parent = reached) {
        reached = Descriptor.open(parent.path().resolve(name));
      }
    }
    return reached;
  }
}
