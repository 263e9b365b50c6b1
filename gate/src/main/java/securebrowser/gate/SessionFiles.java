package securebrowser.gate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import securebrowser.common.ProfileName;
import securebrowser.common.SiteName;
import securebrowser.common.Text;
import securebrowser.common.TrustedFiles;

/**
 * The directory that bin/session.sh has made for one session. Only the secrets user can change what
 * is in it, but for the content of the journal and the spool.
 *
 * @param since when it was ready, which tells it from an earlier one of the same number
 */
record SessionFiles(Path directory, Instant since) {
  private static final int MAX_ARGUMENT_BYTES = 64 << 10;

  /** Those in a gate's directory that are ready. */
  static Set<SessionFiles> in(Path gate) throws IOException {
    Set<SessionFiles> found = new HashSet<>();
    try (DirectoryStream<Path> sessions = Files.newDirectoryStream(gate, "[0-9]*")) {
      for (Path session : sessions) {
        try {
          FileTime ready = Files.getLastModifiedTime(session.resolve("ready"));
          found.add(new SessionFiles(session, ready.toInstant()));
        } catch (IOException notYetOrGone) {
          // Its launcher says when it is ready.
        }
      }
    }
    return found;
  }

  /** The launcher's process id. */
  long number() {
    return Long.parseLong(directory.getFileName().toString());
  }

  /** What the caller gave to {@code mcp-server}. */
  String[] arguments() throws IOException {
    String[] words = words();
    return Arrays.copyOfRange(words, 1, Math.max(1, words.length - 1));
  }

  /** Only the keeper names one. It wants no session, but to know whether that login still works. */
  Optional<SiteName> siteToCheck() throws IOException {
    return Optional.of(words()[0]).filter(word -> !word.isEmpty()).map(SiteName::new);
  }

  FileChannel input() throws IOException {
    return pipe("input", READ);
  }

  FileChannel output() throws IOException {
    return pipe("output", WRITE);
  }

  FileChannel journal() throws IOException {
    return FileChannel.open(directory.resolve("journal"), READ, WRITE);
  }

  FileChannel spool() throws IOException {
    return FileChannel.open(directory.resolve("spool"), READ, WRITE);
  }

  /** The launcher starts to copy the client's bytes. */
  void admit() {
    say("admitted");
  }

  /** The launcher goes to the gate of that profile. */
  void sendTo(ProfileName profile) {
    say("elsewhere " + profile);
  }

  /** The launcher prints the message, if there is one, and exits. */
  void exit(int status, String message) {
    say("exit " + status + " " + Text.oneLine(message, 1000));
  }

  // The launcher's own word comes before the caller's, and each ends in a NUL.
  private String[] words() throws IOException {
    byte[] file = TrustedFiles.readCapped(directory.resolve("arguments"), MAX_ARGUMENT_BYTES);
    return new String(file, UTF_8).split("\0", -1);
  }

  private void say(String line) {
    try (FileChannel status = pipe("status", WRITE)) {
      status.write(UTF_8.encode(line + "\n"));
    } catch (IOException launcherGone) {
      // There is nobody to tell.
    }
  }

  // Opening one end would wait for the other, and the launcher may have been killed.
  private FileChannel pipe(String name, StandardOpenOption end) throws IOException {
    FileChannel bothEnds = FileChannel.open(directory.resolve(name), READ, WRITE);
    try (bothEnds) {
      return FileChannel.open(directory.resolve(name), end);
    }
  }
}
