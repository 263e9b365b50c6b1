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
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import securebrowser.common.Arguments;
import securebrowser.common.Failure;
import securebrowser.common.Origin;
import securebrowser.common.SafeFiles;
import securebrowser.common.Secret;
import securebrowser.common.SiteName;
import securebrowser.common.UserText;
import securebrowser.config.Config;
import securebrowser.config.Layout;
import securebrowser.signin.page.NeedsHuman;
import securebrowser.signin.page.SignInLink;

/**
 * Carries an emailed or texted code, or a mailed link, from {@code secure-browser code} to the
 * login that waits for it.
 */
final class CodeBox implements AutoCloseable {
  // One page, so that the reader never sees half of a write.
  private static final int MAX_BYTES = 4096;
  private static final Duration PAUSE = Duration.ofMillis(100);

  private final Path file;
  private final FileChannel channel;
  private final Duration wait;
  private Optional<Long> waitingSince = Optional.empty();

  /** The lock on the file tells that a login is waiting. */
  CodeBox(Layout layout, SiteName site, Duration wait) throws IOException {
    this.file = directory(layout).resolve(site.value());
    this.wait = wait;
    channel = FileChannel.open(file, CREATE, READ, WRITE, TRUNCATE_EXISTING);
    channel.lock();
  }

  Secret awaitCode() throws IOException {
    while (true) {
      Optional<String> text = poll("code for the second factor", "CODE");
      if (text.filter(SignInLink::looksLike).isPresent()) {
        System.err.println("that was a link, and the site asks for a code; still waiting");
      } else if (text.isPresent()) {
        return new Secret(text.get());
      }
    }
  }

  /** Waits only a moment. */
  Optional<SignInLink> pollLink(Set<Origin> origins) throws IOException {
    Optional<String> text = poll("link", "URL");
    try {
      return text.map(link -> SignInLink.on(origins, link));
    } catch (Failure codeOrElsewhere) {
      System.err.println("still waiting: " + Failure.describe(codeOrElsewhere));
      return Optional.empty();
    }
  }

  /** Takes out what has come. The time runs from the first call. */
  private Optional<String> poll(String what, String argument) throws IOException {
    if (waitingSince.isEmpty()) {
      System.err.println("waiting " + wait.toSeconds() + " s for: secure-browser code " + argument);
      waitingSince = Optional.of(System.nanoTime());
    }
    ByteBuffer text = ByteBuffer.allocate(MAX_BYTES);
    if (channel.read(text, 0) > 0) {
      channel.truncate(0);
      return Optional.of(UTF_8.decode(text.flip()).toString());
    }
    if (System.nanoTime() - waitingSince.get() > wait.toNanos()) {
      throw new NeedsHuman("no " + what + " arrived in time");
    }
    LockSupport.parkNanos(PAUSE.toNanos());
    return Optional.empty();
  }

  /** Hands over what is on {@code in}, and says which site got it. */
  static String supply(Layout layout, Optional<SiteName> site, InputStream in) throws IOException {
    String text = UserText.decode(in.readNBytes(4 * MAX_BYTES)).replaceAll("[\\s\\h]", "");
    boolean link = SignInLink.looksLike(text);
    if (!link && !text.matches("[A-Za-z0-9-]{3,32}")) {
      throw new Arguments.Wrong(
          "a code is 3 to 32 letters, digits and dashes, and a link begins with https://; copy it again");
    }
    Path box = waitingBox(layout, site);
    SiteName name = new SiteName(box.getFileName().toString());
    if (link) {
      // The login checks it again, but only here can the caller be told.
      SignInLink.on(new Config(layout).site(name).origins(), text);
    }
    Files.writeString(box, text, WRITE, TRUNCATE_EXISTING);
    return (link ? "link" : "code") + " passed to the login of " + name;
  }

  private static Path waitingBox(Layout layout, Optional<SiteName> site) throws IOException {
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
    return waiting.get(0);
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
