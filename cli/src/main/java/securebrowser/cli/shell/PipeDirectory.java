package securebrowser.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import securebrowser.common.SafeFiles;
import securebrowser.console.Host;

/**
 * Where the residents' pipes are. It is never in /tmp, where an agent's sandbox can usually replace
 * files. {@code bin/ask-resident.sh} makes the same choice.
 */
final class PipeDirectory {
  private PipeDirectory() {}

  /** Creates it if need be, and fails unless it is ours alone. */
  static Path own() throws IOException {
    Path directory = SafeFiles.privateDirectory(choose());
    if (!Sockets.isPrivate(directory)) {
      throw new IOException(directory + " is not private");
    }
    return directory;
  }

  private static Path choose() throws IOException {
    Optional<Path> runtime = baseIn("XDG_RUNTIME_DIR");
    if (runtime.isPresent()) {
      return runtime.get().resolve("secure-browser-pipes");
    }
    // Hosts may share a home, but no pipe joins them.
    return baseIn("HOME")
        .orElseThrow(() -> new IOException("no directory may hold pipes"))
        .resolve(".local/state/secure-browser/pipes-" + hostName());
  }

  private static Optional<Path> baseIn(String variable) throws IOException {
    Path base = Path.of(Host.variable(variable).orElse(""));
    boolean fit =
        base.isAbsolute()
            && !base.startsWith("/tmp")
            && Files.isDirectory(base)
            && Files.getAttribute(base, "unix:uid").equals(Host.uid());
    return fit ? Optional.of(base) : Optional.empty();
  }

  private static String hostName() throws IOException {
    try (InputStream in = Files.newInputStream(Path.of("/proc/sys/kernel/hostname"))) {
      return new String(in.readNBytes(256), UTF_8).strip();
    }
  }
}
