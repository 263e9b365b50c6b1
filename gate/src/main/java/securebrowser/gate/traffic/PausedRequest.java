package securebrowser.gate.traffic;

import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/**
 * What keeps one request from its server. It is released or failed once, and neither waits.
 *
 * @param keep says that it stays paused until a person answers
 * @param barred whether the newest rules deny the request, which may have changed while it was held
 */
record PausedRequest(Runnable release, Runnable fail, Runnable keep, BooleanSupplier barred) {
  /** For a thread that waits for the answer. */
  static PausedRequest completing(CompletableFuture<Boolean> answer, BooleanSupplier barred) {
    return new PausedRequest(
        () -> answer.complete(true), () -> answer.complete(false), () -> {}, barred);
  }
}
