package securebrowser.cli.shell;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import securebrowser.common.Failure;

/**
 * A run of {@code bin/secure-browser} that waits for its answer, as the kernel describes it.
 *
 * <p>A sandbox that forbids sockets may still let a process write to our pipes, and we would open
 * files for it outside the sandbox. So a request only names a process, and nothing else is
 * believed.
 *
 * @param session the variable that names a session, if it is set
 */
record WaitingLauncher(
    Path script,
    List<String> words,
    Path directory,
    Optional<String> session,
    ProcessSetting setting) {
  private static final Pattern REQUEST = Pattern.compile("(\\d{1,9}) (\\d{1,9})");
  private static final String REQUEST_DESCRIPTOR = "fd/7";
  private static final int SHELL_AND_SCRIPT = 2;

  /**
   * @param request the launcher's process id and its number of words
   * @throws Failure unless that process is a script with so many words, and has {@code pipe} open
   */
  static WaitingLauncher of(String request, Path pipe) throws IOException {
    Matcher numbers = REQUEST.matcher(request);
    if (!numbers.matches()) {
      throw new Failure("not a launcher's request");
    }
    Path process = Path.of("/proc", numbers.group(1));
    List<String> line = ProcessSetting.strings(process.resolve("cmdline"));
    if (line.size() != SHELL_AND_SCRIPT + Integer.parseInt(numbers.group(2))
        || !Files.isSameFile(process.resolve(REQUEST_DESCRIPTOR), pipe)) {
      throw new Failure("not the process that asked");
    }
    // The launcher also leaves a deleted directory for the root.
    Path current = Files.readSymbolicLink(process.resolve("cwd"));
    Path directory = Files.isDirectory(current) ? current : Path.of("/");
    String assignment = ShellCommand.SESSION + "=";
    return new WaitingLauncher(
        directory.resolve(line.get(1)),
        line.subList(SHELL_AND_SCRIPT, line.size()),
        directory,
        ProcessSetting.strings(process.resolve("environ")).stream()
            .filter(variable -> variable.startsWith(assignment))
            .map(variable -> variable.substring(assignment.length()))
            .filter(value -> !value.isEmpty())
            .findFirst(),
        ProcessSetting.of(process));
  }
}
