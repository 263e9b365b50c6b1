package securebrowser.cli.client;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import securebrowser.common.SafeFiles;
import securebrowser.common.Threads;
import securebrowser.console.CodedFailure;

/** A gate that never answers its handshake. */
class RestartingGateTest {
  private final CompletableFuture<Process> started = new CompletableFuture<>();
  private final CompletableFuture<Boolean> cancelled = new CompletableFuture<>();
  private final RestartingGate gate =
      new RestartingGate((launcher, arguments) -> silent(), List.of(), "test");

  @Test
  void cancelledStartEndsItsProcess() throws Exception {
    givesUpAfter(() -> cancelled.complete(true));
  }

  @Test
  void closeDoesNotWaitForAStart() throws Exception {
    givesUpAfter(() -> Threads.start("close", gate::close));
  }

  private void givesUpAfter(Runnable cause) throws Exception {
    Future<GateConnection> connecting = Threads.submit("connect", () -> gate.connect(cancelled));
    Process process = started.get(60, SECONDS);
    cause.run();
    assertThatThrownBy(() -> connecting.get(60, SECONDS)).hasCauseInstanceOf(CodedFailure.class);
    assertThat(process.isAlive()).isFalse();
  }

  private Process silent() {
    started.complete(SafeFiles.orFail("start", new ProcessBuilder("sleep", "200")::start));
    return started.join();
  }
}
