package securebrowser.e2e.rig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import securebrowser.common.Threads;
import securebrowser.config.json.Trees;

/** A finished command. */
public record Run(int status, String out, String err) {
  /** The output of a command that must have succeeded. */
  public String ok() {
    assertThat(status).as(out + err).isZero();
    return out.strip();
  }

  /** All that a command printed which must have failed with this status. */
  public String failed(int expected) {
    assertThat(status).as(out + err).isEqualTo(expected);
    return out + err;
  }

  public JsonNode json() {
    return Trees.parse(ok());
  }

  /** Ends a process that a test started, with its descendants. */
  public static void kill(Process process) {
    List<ProcessHandle> descendants = process.descendants().toList();
    process.toHandle().destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }

  public static Run of(List<String> command, String input) {
    try {
      Process process = new ProcessBuilder(command).start();
      Future<byte[]> out = Threads.submit("out", process.getInputStream()::readAllBytes);
      Future<byte[]> err = Threads.submit("err", process.getErrorStream()::readAllBytes);
      try (OutputStream in = process.getOutputStream()) {
        in.write(input.getBytes(UTF_8));
      } catch (IOException endedEarly) {
        // Its status tells.
      }
      if (!process.waitFor(6, TimeUnit.MINUTES)) {
        process.destroyForcibly();
        throw new AssertionError("timed out: " + command);
      }
      return new Run(
          process.exitValue(),
          new String(out.get(20, SECONDS), UTF_8),
          new String(err.get(20, SECONDS), UTF_8));
    } catch (IOException | InterruptedException | ExecutionException | TimeoutException e) {
      throw new AssertionError(command.toString(), e);
    }
  }
}
