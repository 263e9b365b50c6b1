package securebrowser.gate.exchange;

import securebrowser.common.os.Threads;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributeView;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ThreadLocalRandom;
import securebrowser.common.Failure;
import securebrowser.common.Text;

/**
 * The directory shared with callers, who can swap anything inside it at any moment. So a file is
 * judged once it is open, and a new one is created relative to an open directory, never over
 * another.
 *
 * @param task the folder inside the exchange for this session's outputs
 */
public record Exchange(Path root, Optional<String> task) {
  private static final int MAX_NAME_BYTES = 200;
  private static final Path DESCRIPTORS = Path.of("/proc/self/fd");

  /** Writes a new file's content. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  public Path outputs() {
    return task.map(root::resolve).orElse(root);
  }

  /** Creates a file under the base name of {@code wanted}, numbered if that is taken. */
  public Path create(String wanted, Content content) throws IOException {
    String name = baseName(wanted);
    int dot = name.indexOf('.') < 0 ? name.length() : name.indexOf('.');
    try (SecureDirectoryStream<Path> directory = openOutputs()) {
      for (int number = 0; ; number++) {
        Path file =
            Path.of(
                name.substring(0, dot) + (number == 0 ? "" : "-" + number) + name.substring(dot));
        try (OutputStream out =
            Channels.newOutputStream(
                directory.newByteChannel(file, Set.of(CREATE_NEW, StandardOpenOption.WRITE)))) {
          content.writeTo(out);
          return outputs().resolve(file);
        } catch (FileAlreadyExistsException taken) {
          // Try the next number.
        } catch (IOException e) {
          directory.deleteFile(file);
          throw e;
        }
      }
    }
  }

  /** Opens a regular file that has one name only, and that name inside the exchange. */
  public FileChannel open(String written) throws IOException {
    Path path = outputs().resolve(written).normalize();
    if (!path.startsWith(root) || path.equals(root)) {
      throw notStaged(written);
    }
    // Opening a FIFO blocks, and one can be swapped in after any check.
    CompletableFuture<FileChannel> opening = new CompletableFuture<>();
    Threads.start("exchange-open", () -> openInto(opening, path));
    try {
      FileChannel channel = opening.orTimeout(2, SECONDS).join();
      if (isStaged(channel)) {
        return channel;
      }
      channel.close();
      throw notStaged(written);
    } catch (CompletionException e) {
      throw notStaged(written);
    }
  }

  /** A name that is safe in a directory and on a terminal, and is no hidden file. */
  public static String baseName(String wanted) {
    String name = wanted.substring(Math.max(wanted.lastIndexOf('/'), wanted.lastIndexOf('\\')) + 1);
    name = Text.oneLine(name, Integer.MAX_VALUE).replace('?', '_').replaceFirst("^[.\\s-]+", "");
    int start = Math.max(0, name.length() - MAX_NAME_BYTES);
    while (name.substring(start).getBytes(UTF_8).length > MAX_NAME_BYTES
        || (start < name.length() && Character.isLowSurrogate(name.charAt(start)))) {
      start++;
    }
    return name.isEmpty() ? "file" : start == 0 ? name : "_" + name.substring(start);
  }

  private void openInto(CompletableFuture<FileChannel> opening, Path path) {
    try (SecureDirectoryStream<Path> parent = descend(root.relativize(path.getParent()))) {
      Path name = path.getFileName();
      if (!parent
          .getFileAttributeView(name, BasicFileAttributeView.class, NOFOLLOW_LINKS)
          .readAttributes()
          .isRegularFile()) {
        throw new IOException("not a regular file");
      }
      FileChannel channel =
          (FileChannel)
              parent.newByteChannel(name, Set.of(StandardOpenOption.READ, NOFOLLOW_LINKS));
      if (!opening.complete(channel)) {
        channel.close();
      }
    } catch (IOException e) {
      opening.completeExceptionally(e);
    }
  }

  // Java has no fstat, so the descriptor is found in /proc by a position that only it has.
  private boolean isStaged(FileChannel channel) {
    long mark = ThreadLocalRandom.current().nextLong(1L << 30, 1L << 31);
    try (DirectoryStream<Path> descriptors = Files.newDirectoryStream(DESCRIPTORS)) {
      channel.position(mark);
      for (Path descriptor : descriptors) {
        if (isAt(descriptor, mark)) {
          channel.position(0);
          Map<String, Object> file = Files.readAttributes(descriptor, "unix:isRegularFile,nlink");
          // Read after the count: removing a second link would make the count 1, but shows here.
          String name = Files.readSymbolicLink(descriptor).toString();
          return Boolean.TRUE.equals(file.get("isRegularFile"))
              && Integer.valueOf(1).equals(file.get("nlink"))
              && name.startsWith(root.toRealPath() + "/")
              && !name.endsWith(" (deleted)");
        }
      }
      return false;
    } catch (IOException notSeekable) {
      return false;
    }
  }

  private static boolean isAt(Path descriptor, long position) {
    try {
      return Files.readString(Path.of("/proc/self/fdinfo").resolve(descriptor.getFileName()))
          .startsWith("pos:\t" + position + "\n");
    } catch (IOException closedMeanwhile) {
      return false;
    }
  }

  private SecureDirectoryStream<Path> openOutputs() throws IOException {
    if (!Files.exists(outputs(), NOFOLLOW_LINKS)) {
      Files.createDirectories(outputs());
    }
    return descend(root.relativize(outputs()));
  }

  private SecureDirectoryStream<Path> descend(Path relative) throws IOException {
    @SuppressWarnings("StreamResourceLeak") // Closed below, or by the caller.
    SecureDirectoryStream<Path> directory =
        (SecureDirectoryStream<Path>) Files.newDirectoryStream(root);
    for (int i = 0; i < relative.getNameCount() && !relative.toString().isEmpty(); i++) {
      try (SecureDirectoryStream<Path> parent = directory) {
        Path name = relative.getName(i);
        if (!parent
            .getFileAttributeView(name, BasicFileAttributeView.class, NOFOLLOW_LINKS)
            .readAttributes()
            .isDirectory()) {
          throw new NotDirectoryException(name.toString());
        }
        directory = parent.newDirectoryStream(name, NOFOLLOW_LINKS);
      }
    }
    return directory;
  }

  private Failure notStaged(String written) {
    return new Failure(
        "%s is not a readable regular file inside %s (links are refused); stage it with: secure-browser put FILE"
            .formatted(Text.quote(written), root));
  }
}
