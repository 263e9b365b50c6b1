package securebrowser.keeper;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import securebrowser.common.Failure;
import securebrowser.common.Secret;
import securebrowser.common.Subprocess;
import securebrowser.common.Threads;

/** Runs a store's program to its end, and then ends whatever it left running. */
final class StoreProgram {
  /** In the environment, it marks a run's processes even after they have left its session. */
  static final String MARK = "SECURE_BROWSER_RUN";

  static final Path NO_INPUT = Path.of("/dev/null");

  private static final int LIMIT = 20; // Seconds.
  private static final int MAX_OUTPUT = 4 << 20;
  private static final int MAX_ROUNDS = 20;

  /** Its exit status and what it printed. Either stream may hold a secret. */
  record Result(int status, Secret out, Secret err) {}

  private StoreProgram() {}

  /** Only root may be able to change the program. {@code silent} says that its time ran out. */
  static Result run(List<String> command, Map<String, String> env, Path input, String silent)
      throws IOException {
    String missing = command.get(0) + " is not installed, or not executable; install it";
    Path program = Subprocess.find(command.get(0)).orElseThrow(() -> new Failure(missing));
    ProcessBuilder builder = Subprocess.inOwnSession(command, env).redirectInput(input.toFile());
    builder.command().set(1, program.toString());
    // In case this keeper is killed, and cannot end it.
    builder.command().addAll(1, List.of("/usr/bin/timeout", "-sKILL", "" + (LIMIT + 10)));
    Process process = builder.start();
    Runnable end = () -> endAll(process.pid(), Optional.ofNullable(env.get(MARK)));
    Thread onExit = new Thread(end);
    Runtime.getRuntime().addShutdownHook(onExit);
    try {
      Future<Secret> out = Threads.submit("store-out", () -> drain(process.getInputStream()));
      Future<Secret> err = Threads.submit("store-err", () -> drain(process.getErrorStream()));
      boolean finished = process.waitFor(LIMIT, SECONDS);
      end.run(); // First, since a child that lives on keeps the pipes open.
      if (!finished) {
        throw new Failure(silent);
      }
      return new Result(process.exitValue(), out.get(LIMIT, SECONDS), err.get(LIMIT, SECONDS));
    } catch (InterruptedException | ExecutionException | TimeoutException e) {
      throw new IOException("the program's output was not read", e);
    } finally {
      Runtime.getRuntime().removeShutdownHook(onExit);
    }
  }

  // In rounds, since a process can fork while the others are being found.
  private static void endAll(long session, Optional<String> mark) {
    for (int round = 0; round < MAX_ROUNDS; round++) {
      List<ProcessHandle> left =
          ProcessHandle.allProcesses().filter(its -> belongs(its.pid(), session, mark)).toList();
      if (left.isEmpty()) {
        return;
      }
      left.forEach(ProcessHandle::destroyForcibly);
    }
  }

  private static boolean belongs(long pid, long session, Optional<String> mark) {
    Path environ = Path.of("/proc/" + pid + "/environ");
    try {
      String stat = Files.readString(environ.resolveSibling("stat"), ISO_8859_1);
      String[] afterName =
          stat.substring(stat.lastIndexOf(')') + 2).split(" ", 5); // State, parent, group, session.
      return !afterName[0].equals("Z")
          && (afterName[3].equals(Long.toString(session))
              || (mark.isPresent()
                  && Files.readString(environ, ISO_8859_1).contains(MARK + "=" + mark.get())));
    } catch (IOException goneOrNotOurs) {
      return false;
    }
  }

  // A program that prints more meets a closed pipe, and fails.
  private static Secret drain(InputStream stream) throws IOException {
    try (stream) {
      return new Secret(new String(stream.readNBytes(MAX_OUTPUT), UTF_8));
    }
  }
}
