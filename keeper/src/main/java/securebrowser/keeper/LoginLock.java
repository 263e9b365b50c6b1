package securebrowser.keeper;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import securebrowser.common.Failure;
import securebrowser.common.SafeFiles;
import securebrowser.common.SiteName;

/**
 * Makes the logins of one site take turns. A logout does not wait for its turn. It deletes the
 * lock's file, by which every login that has begun can tell that it must save nothing.
 */
record LoginLock(Path file, FileChannel channel, Object identity) implements AutoCloseable {
  static LoginLock open(Install install, SiteName site) throws IOException {
    Path file = fileOf(install, site);
    return new LoginLock(file, SafeFiles.openPrivate(file), identityOf(file));
  }

  static Path fileOf(Install install, SiteName site) throws IOException {
    return install.directory("run").resolve("login-" + site + ".lock");
  }

  void requireNoLogout() {
    if (!identity.equals(identityOf(file))) {
      throw new Failure("it was logged out during this login; log in again if you need it");
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  // No other file can get this inode while the channel is open.
  private static Object identityOf(Path file) {
    try {
      return Files.getAttribute(file, "fileKey");
    } catch (IOException deleted) {
      return new Object();
    }
  }
}
