package securebrowser.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * What a session inherits from the command that starts it: its user, its confinement and the
 * variables that we read. A resident answers only a launcher whose setting is the same as its own.
 */
record ProcessSetting(List<String> facts) {
  private static final Set<String> STATUS =
      Set.of("Umask", "Uid", "Gid", "Groups", "NoNewPrivs", "Seccomp", "Seccomp_filters");
  private static final List<String> LINKS =
      List.of("root", "ns/mnt", "ns/net", "ns/pid", "ns/user");
  private static final Set<String> VARIABLES =
      Set.of("HOME", "XDG_RUNTIME_DIR", "XDG_CACHE_HOME", "PLAYWRIGHT_BROWSERS_PATH");

  static ProcessSetting own() throws IOException {
    return of(Path.of("/proc/self"));
  }

  /** {@code process} is a directory in /proc. */
  static ProcessSetting of(Path process) throws IOException {
    List<String> facts = new ArrayList<>();
    for (String line : text(process.resolve("status")).split("\n", -1)) {
      if (STATUS.contains(before(':', line))) {
        facts.add(line);
      }
    }
    for (String link : LINKS) {
      Path file = process.resolve(link);
      facts.add(Files.isSymbolicLink(file) ? Files.readSymbolicLink(file).toString() : "");
    }
    facts.add(securityLabel(process).orElse(""));
    for (String variable : strings(process.resolve("environ"))) {
      if (isInherited(before('=', variable))) {
        facts.add(variable);
      }
    }
    facts.sort(null);
    return new ProcessSetting(facts);
  }

  /** A file of /proc in which a zero byte ends each string. */
  static List<String> strings(Path file) throws IOException {
    String[] parts = text(file).split("\0", -1);
    return Arrays.asList(parts).subList(0, parts.length - 1);
  }

  /** Names the resident that runs the version in {@code code} with this setting. */
  UUID residentOf(Path code) {
    return UUID.nameUUIDFromBytes(
        (code.getFileName() + "\0" + String.join("\0", facts)).getBytes(UTF_8));
  }

  private static boolean isInherited(String variable) {
    return VARIABLES.contains(variable)
        || (variable.startsWith("SECURE_BROWSER_") && !variable.equals(ShellCommand.SESSION));
  }

  private static Optional<String> securityLabel(Path process) {
    try {
      return Optional.of(text(process.resolve("attr/current")));
    } catch (IOException noSecurityModule) {
      return Optional.empty();
    }
  }

  private static String before(char separator, String text) {
    return text.substring(0, Math.max(text.indexOf(separator), 0));
  }

  private static String text(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }
}
