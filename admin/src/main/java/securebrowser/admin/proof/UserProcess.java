package securebrowser.admin.proof;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import securebrowser.common.Text;
import securebrowser.console.Programs;

/** A running process, as {@code /proc} shows it to root. */
record UserProcess(long pid, List<String> arguments) {
  /** The kinds of socket that can listen. */
  enum Socket {
    TCP,
    UNIX
  }

  // A listener's row in the kernel's tables, whose last group is the socket's inode. TCP's state 0A
  // is LISTEN, and the flag 00010000 marks a Unix socket that accepts connections.
  private static final Pattern TCP_LISTENER =
      Pattern.compile("(?m)^ *\\d+: \\S+ \\S+ 0A(?: +\\S+){5} +(\\d+) ");
  private static final Pattern UNIX_LISTENER =
      Pattern.compile("(?m)^\\w+: \\w+ \\w+ 00010000 \\w+ \\w+ +(\\d+)");

  /** The processes whose effective user this is. */
  static List<UserProcess> allOf(String user) {
    List<UserProcess> found = new ArrayList<>();
    for (String pid : Programs.output("pgrep", "-u", user).orElse("").lines().toList()) {
      String arguments = read(Path.of("/proc", pid, "cmdline"));
      if (!arguments.isEmpty()) {
        found.add(new UserProcess(Long.parseLong(pid), List.of(arguments.split("[\\x00 ]", -1))));
      }
    }
    return found;
  }

  boolean isNode() {
    return program().matches("node(js)?");
  }

  boolean isBrowser() {
    return program().matches("(?i).*(chrom|headless.shell|edge|brave|firefox).*")
        || arguments.contains("--type=renderer");
  }

  boolean isGnuPg() {
    return program().matches("gpg-agent|keyboxd|dirmngr|scdaemon");
  }

  /** The kinds of socket on which it listens. */
  Set<Socket> listening() throws IOException {
    Path process = Path.of("/proc", Long.toString(pid));
    Set<String> open = openFiles(process.resolve("fd"));
    Set<Socket> kinds = EnumSet.noneOf(Socket.class);
    if (holdsAny(
        open, TCP_LISTENER, read(process.resolve("net/tcp")) + read(process.resolve("net/tcp6")))) {
      kinds.add(Socket.TCP);
    }
    if (holdsAny(open, UNIX_LISTENER, read(process.resolve("net/unix")))) {
      kinds.add(Socket.UNIX);
    }
    return kinds;
  }

  @Override
  public String toString() {
    return Text.quote(program()) + " (process " + pid + ")";
  }

  private String program() {
    return arguments.stream().findFirst().orElse("").replaceFirst(".*/", "");
  }

  private static boolean holdsAny(Set<String> open, Pattern listener, String table) {
    return listener
        .matcher(table)
        .results()
        .anyMatch(row -> open.contains("socket:[" + row.group(1) + "]"));
  }

  private static Set<String> openFiles(Path descriptors) throws IOException {
    Set<String> open = new HashSet<>();
    try (Stream<Path> links = Files.list(descriptors)) {
      for (Path link : links.toList()) {
        try {
          open.add(Files.readSymbolicLink(link).toString());
        } catch (NoSuchFileException closedMeanwhile) {
          // It no longer listens on that one.
        }
      }
    } catch (NoSuchFileException endedMeanwhile) {
      return Set.of();
    } catch (AccessDeniedException e) {
      throw new Probe.Skipped(
          "root may not see other users' sockets here; it needs CAP_SYS_PTRACE");
    }
    return open;
  }

  /** Empty for a process that has ended, and for a table that this kernel lacks. */
  private static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException gone) {
      return "";
    }
  }
}
