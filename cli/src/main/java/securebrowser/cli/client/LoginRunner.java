package securebrowser.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import securebrowser.common.Failure;
import securebrowser.common.Records;
import securebrowser.common.Text;
import securebrowser.common.Threads;

/** Runs {@code bin/login} through sudo. A refusal by sudo is thrown; the rest is a result. */
public record LoginRunner(Sudo sudo) {
  /** What the helper printed, and its exit status. */
  public record Result(int status, String out, String err) {}

  public Result run(String... arguments) {
    return run(List.of(arguments), "");
  }

  /** Waits as long as the helper takes: it has deadlines of its own. */
  public Result run(List<String> arguments, String input) {
    Process process = sudo.start("login", arguments);
    try {
      Future<byte[]> err = Threads.submit("login-err", process.getErrorStream()::readAllBytes);
      send(process, input);
      String out = new String(process.getInputStream().readAllBytes(), UTF_8);
      Result result = new Result(process.waitFor(), out, new String(err.get(), UTF_8));
      if (result.status() != 0 && out.isEmpty()) {
        sudo.checkRefusal(result.err());
      }
      return result;
    } catch (IOException | InterruptedException | ExecutionException e) {
      process.destroy();
      throw new Failure("lost the login helper's answer; run: secure-browser status");
    }
  }

  /**
   * The value that {@code --sites}, {@code --status}, {@code --log} or {@code --profiles} prints.
   */
  public <T> T report(String option, Class<T> type) {
    Result result = run(option);
    if (result.status() != 0) {
      String said = (result.out() + result.err()).strip();
      throw new Failure(
          said.isEmpty()
              ? "the login helper ended with status " + result.status() + "; install again"
              : Text.oneLine(said, 1000));
    }
    return Records.read(result.out().getBytes(UTF_8), type);
  }

  private static void send(Process process, String input) {
    try (OutputStream in = process.getOutputStream()) {
      in.write(input.getBytes(UTF_8));
    } catch (IOException endedEarly) {
      // Its status and output say why.
    }
  }
}
