package securebrowser.cli.client;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import securebrowser.common.Failure;
import securebrowser.common.Text;
import securebrowser.settings.FileNames;

/** Copies the caller's files into the exchange, where the gate can read them. */
public final class Staging {
  private static final Set<PosixFilePermission> FILE = PosixFilePermissions.fromString("rw-rw----");

  private Staging() {}

  /** Stages {@code source} under its own name, numbered if that is taken; returns the new path. */
  public static Path put(Path source, Path directory) {
    try (InputStream in = Files.newInputStream(readable(source))) {
      return put(in, source.getFileName().toString(), directory);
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
      Files.setAttribute(folder, "unix:mode", 02770);
      return folder;
    } catch (IOException e) {
      throw cannotStage(exchange, e);
    }
  }

  /** Stages a stream in the same way. {@code name} is one name, and no path. */
  public static Path put(InputStream in, String name, Path directory) {
    for (int number = 0; ; number++) {
      Path target = directory.resolve(FileNames.numbered(name, number));
      try {
        create(in, target);
        return target;
      } catch (FileAlreadyExistsException taken) {
        // Try the next number.
      } catch (IOException e) {
        throw cannotStage(directory, e);
      }
    }
  }

  private static void create(InputStream in, Path target) throws IOException {
    OutputStream out =
        Channels.newOutputStream(
            Files.newByteChannel(
                target, Set.of(CREATE_NEW, WRITE), PosixFilePermissions.asFileAttribute(FILE)));
    try (out) {
      Files.setPosixFilePermissions(target, FILE); // The umask may have narrowed it.
      in.transferTo(out);
    } catch (IOException | Failure e) {
      Files.deleteIfExists(target);
      throw e;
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
