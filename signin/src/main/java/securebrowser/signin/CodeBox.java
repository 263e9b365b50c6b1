package securebrowser.signin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import securebrowser.common.Arguments;
import securebrowser.common.Failure;
import securebrowser.common.SafeFiles;
import securebrowser.common.Secret;
import securebrowser.common.SiteName;
import securebrowser.config.Layout;

/**
 * Carries an emailed or texted code from {@code secure-browser code} to the login that waits for
 * it.
 */
final class CodeBox implements AutoCloseable {
  private static final int MAX_BYTES = 64;

  private final Path file;
  private final FileChannel channel;
  private final Duration wait;

  /** The lock on the file tells that a login is waiting. */
  CodeBox(Layout layout, SiteName site, Duration wait) throws IOException {
    this.file = directory(layout).resolve(site.value());
    this.wait = wait;
    channel = FileChannel.open(file, CREATE, READ, WRITE, TRUNCATE_EXISTING);
    channel.lock();
  }

  Optional<Secret> await() throws IOException {
    System.err.println("waiting " + wait.toSeconds() + " s for: secure-browser code CODE");
    for (long end = System.nanoTime() + wait.toNanos();
        channel.size() == 0 && System.nanoTime() < end; ) {
      LockSupport.parkNanos(100_000_000);
    }
    ByteBuffer code = ByteBuffer.allocate(MAX_BYTES);
    return channel.read(code, 0) > 0
        ? Optional.of(new Secret(UTF_8.decode(code.flip()).toString()))
        : Optional.empty();
  }

  /** Hands over the code on {@code in}, and returns the site that got it. */
  static String supply(Layout layout, Optional<SiteName> site, InputStream in) throws IOException {
    String code = new String(in.readNBytes(MAX_BYTES), UTF_8).replaceAll("\\s", "");
    if (!code.matches("[A-Za-z0-9-]{3,32}")) {
      throw new Arguments.Wrong("a code is 3 to 32 letters, digits and dashes; copy it again");
    }
    List<Path> waiting;
    try (Stream<Path> files = Files.list(directory(layout))) {
      waiting =
          files
              .filter(file -> site.isEmpty() || file.endsWith(site.get().value()))
              .filter(CodeBox::isHeld)
              .toList();
    }
    if (waiting.size() != 1) {
      throw new Failure(
          waiting.isEmpty()
              ? "no login is waiting for a code; start one with: secure-browser login SITE --code-wait 120"
              : "several logins are waiting; add --site SITE");
    }
    Files.writeString(waiting.get(0), code, WRITE, TRUNCATE_EXISTING);
    return waiting.get(0).getFileName().toString();
  }

  @Override
  public void close() throws IOException {
    Files.deleteIfExists(file);
    channel.close();
  }

  private static boolean isHeld(Path file) {
    try (FileChannel probe = FileChannel.open(file, WRITE)) {
      return probe.tryLock() == null;
    } catch (IOException gone) {
      return false;
    }
  }

  private static Path directory(Layout layout) throws IOException {
    return SafeFiles.privateDirectory(layout.loginHome().resolve("codes"));
  }
}
