package securebrowser.cli.client;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.Set;
import securebrowser.common.Failure;
import securebrowser.common.Text;
import securebrowser.console.CodedFailure;
import securebrowser.console.Folder;
import securebrowser.console.Sandbox;

/** Copies the caller's files into the exchange, where the gate can read them. */
public final class Staging {
  private static final Set<PosixFilePermission> FILE = PosixFilePermissions.fromString("rw-rw----");

  private Staging() {}

  /**
   * Stages {@code source} in a directory of the exchange, numbered if its name is taken; returns
   * the new path.
   */
  public static Path put(Path source, Path exchange, Path directory) {
    try (InputStream in = Files.newInputStream(readable(source))) {
      return put(in, source.getFileName().toString(), exchange, directory);
    } catch (IOException e) {
      throw cannotStage(directory, e);
    }
  }

  /** Returns {@code source} if it can be staged. */
  public static Path readable(Path source) {
    if (!Files.isRegularFile(source) || !Files.isReadable(source)) {
      throw new CodedFailure(
          CodedFailure.FILE,
          Text.quote(source.toString()) + " is not a file that you can read; check the path");
    }
    return source;
  }

  /** A new folder that the gate can read, whatever the umask. */
  public static Path newFolder(Path exchange) {
    try {
      Path folder = Files.createDirectory(exchange.resolve("upload-" + Text.randomHex(6)));
      Files.setAttribute(folder, "unix:mode", 02770, NOFOLLOW_LINKS);
      return folder;
    } catch (IOException e) {
      throw cannotStage(exchange, e);
    }
  }

  /** Stages a stream in the same way. {@code name} is one name, and no path. */
  public static Path put(InputStream in, String name, Path exchange, Path directory) {
    try {
      // Any caller can swap a folder of the exchange for a link.
      Folder top = new Folder(exchange);
      Path wanted = top.root().resolve(exchange.relativize(directory)).resolve(name);
      return directory.resolve(top.create(wanted, Optional.of(FILE), in::transferTo).getFileName());
    } catch (IOException e) {
      throw cannotStage(directory, e);
    }
  }

  private static CodedFailure cannotStage(Path directory, IOException problem) {
    Sandbox.check(problem.toString(), "writing in " + directory);
    if (problem instanceof AccessDeniedException && Sandbox.forbidsPrivileges()) {
      return Sandbox.noWrite(directory);
    }
    return new CodedFailure(
        CodedFailure.FILE,
        problem instanceof AccessDeniedException
            ? "you may not write in %s; ask a person to run: sudo secure-browser grant %s"
                .formatted(directory, System.getProperty("user.name"))
            : "cannot copy into %s (%s); check the free disk space and run: secure-browser status"
                .formatted(directory, Failure.describe(problem)));
  }
}
