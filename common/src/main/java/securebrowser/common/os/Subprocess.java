package securebrowser.common.os;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;

/** Starts the secrets user's children: an argument list, no inherited environment or directory. */
public final class Subprocess {
  public static final String SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin";
  private static final int MAX_OUTPUT = 4 << 20;

  /** What a child printed. Not a record, whose {@code toString} would show it. */
  public static final class Result {
    public final int status;
    public final String out;
    public final String err;

    private Result(int status, String out, String err) {
      this.status = status;
      this.out = out;
      this.err = err;
    }
  }

  private Subprocess() {}

  /** Finds a program on the fixed system path, refusing one that a non-root user can change. */
  public static Optional<Path> find(String program) throws IOException {
    for (String directory : SYSTEM_PATH.split(":", -1)) {
      Path path = Path.of(directory, program);
      if (Files.isExecutable(path)) {
        TrustedFiles.requireRootOwned(Path.of(directory));
        TrustedFiles.requireRootOwned(path);
        return Optional.of(path);
      }
    }
    return Optional.empty();
  }

  /** A child whose whole environment is the system path, UTF-8 and {@code environment}. */
  public static ProcessBuilder builder(List<String> command, Map<String, String> environment) {
    ProcessBuilder builder = new ProcessBuilder(command).directory(new File("/"));
    builder.environment().clear();
    builder.environment().putAll(Map.of("PATH", SYSTEM_PATH, "LANG", "C.UTF-8"));
    builder.environment().putAll(environment);
    return builder;
  }

  /** Runs a child with no input. At the deadline it is ended, with its descendants. */
  public static Result run(List<String> command, Map<String, String> environment, Duration limit)
      throws IOException, TimeoutException {
    long deadline = System.nanoTime() + limit.toNanos();
    Process process = builder(command, environment).start();
    try {
      process.getOutputStream().close();
      Future<String> out = Threads.submit("child-out", () -> drain(process.getInputStream()));
      Future<String> err = Threads.submit("child-err", () -> drain(process.getErrorStream()));
      String printed = out.get(deadline - System.nanoTime(), NANOSECONDS);
      if (!process.waitFor(deadline - System.nanoTime(), NANOSECONDS)) {
        throw new TimeoutException();
      }
      return new Result(
          process.exitValue(), printed, err.get(deadline - System.nanoTime(), NANOSECONDS));
    } catch (InterruptedException | ExecutionException e) {
      throw new IOException("the child's output was not read", e);
    } finally {
      kill(process.toHandle());
    }
  }

  /** Ends a process and its descendants, as far as this user may. */
  public static void kill(ProcessHandle process) {
    List<ProcessHandle> descendants = process.descendants().toList();
    process.destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }

  private static String drain(InputStream stream) throws IOException {
    byte[] bytes = stream.readNBytes(MAX_OUTPUT + 1);
    if (bytes.length > MAX_OUTPUT) {
      throw new IOException("too much output");
    }
    return new String(bytes, UTF_8);
  }
}
