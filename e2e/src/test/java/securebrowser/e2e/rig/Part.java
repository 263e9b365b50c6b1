package securebrowser.e2e.rig;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A kind of process in a login or a session, known by its command line. */
public enum Part {
  CALLERS_SUDO("sudo .*bin/(mcp-server|login).*"),
  SESSION_SHELL("/bin/sh .*bin/session.sh.*"),
  COPIER("cat "),
  LOCK("flock .*"),
  GATE_SHELL("/bin/sh .*bin/gate.sh.*"),
  TIMEOUT("timeout .*"),
  KEEPER("\\S*java .*KeeperMain.*"),
  GATES_SUDO("\\S*sudo .*bin/gate serve.*"),
  GATE("\\S*java .*GateMain serve.*"),
  LAUNCHERS_SUDO("\\S*sudo .*bin/(signin|browser-server).*"),
  LAUNCHER("/bin/sh .*bin/(signin|browser-server).*"),
  SIGN_IN("\\S*java .*SignInMain.*"),
  NODE("\\S*/node .*"),
  CHROMIUM("(?!.*--type=|/bin/)\\S*chrom\\S* .*--remote-debugging-pipe.*"),
  CHROMIUMS_CHILD("\\S*(chrom|exe)\\S* .*--type=.*");

  private final Pattern commandLine;

  Part(String commandLine) {
    this.commandLine = Pattern.compile(commandLine, Pattern.DOTALL);
  }

  /** Those below a process that the test started, parents first. */
  public List<ProcessHandle> below(Process root) {
    return root.descendants().filter(this::is).toList();
  }

  /** Those of a profile's gate, which is below no client: itself, its keeper, or its browser. */
  public List<ProcessHandle> ofGate(String profile) {
    return ProcessHandle.allProcesses()
        .filter(process -> read(process, "cmdline").endsWith("\0" + profile + "\0"))
        .flatMap(
            process ->
                GATE.is(process)
                    ? Stream.concat(Stream.of(process), process.descendants())
                    : Stream.of(process))
        .filter(this::is)
        .toList();
  }

  /** Their summed proportional set size. */
  public double megabytesOfGate(String profile) {
    return ofGate(profile).stream()
            .mapToLong(process -> kilobytes(process, "smaps_rollup", "Pss"))
            .sum()
        / 1024.0;
  }

  /** The most resident memory that one of them has ever had. */
  public long peakMegabytesOfGate(String profile) {
    return ofGate(profile).stream()
            .mapToLong(process -> kilobytes(process, "status", "VmHWM"))
            .max()
            .orElseThrow()
        / 1024;
  }

  /** A process that has ended by now is left alone. */
  public static void signal(String name, ProcessHandle process) {
    if (process.isAlive()) {
      Run.of(List.of("kill", "-" + name, Long.toString(process.pid())), "");
    }
  }

  private boolean is(ProcessHandle process) {
    return commandLine.matcher(read(process, "cmdline").replace('\0', ' ')).matches();
  }

  private static long kilobytes(ProcessHandle process, String file, String key) {
    Matcher found = Pattern.compile("\n" + key + ":\\s*(\\d+)").matcher(read(process, file));
    return found.find() ? Long.parseLong(found.group(1)) : 0;
  }

  private static String read(ProcessHandle process, String file) {
    try {
      return Files.readString(Path.of("/proc/" + process.pid(), file), ISO_8859_1);
    } catch (IOException ended) {
      return "";
    }
  }
}
