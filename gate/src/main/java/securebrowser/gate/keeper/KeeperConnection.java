package securebrowser.gate.keeper;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import securebrowser.common.Failure;
import securebrowser.common.LineFormat;
import securebrowser.common.LineReader;
import securebrowser.common.Request;
import securebrowser.common.Threads;
import securebrowser.config.KeeperLine;

/** The gate's line to its keeper, which all sessions share. No request waits for another. */
public final class KeeperConnection {
  private final OutputStream requests;
  private final AtomicLong numbers = new AtomicLong();
  private final Map<String, CompletableFuture<byte[]>> waiting = new ConcurrentHashMap<>();
  private final CompletableFuture<Boolean> lost = new CompletableFuture<>();

  /** {@code whenLost} runs at the keeper's end, before any request fails for that reason. */
  public KeeperConnection(InputStream replies, OutputStream requests, Runnable whenLost) {
    this.requests = new BufferedOutputStream(requests);
    Threads.start(
        "keeper",
        () -> {
          read(replies);
          whenLost.run();
          lost.complete(true);
        });
  }

  /** Waits as long as the keeper lives. The gate ends a keeper that hangs. */
  public <Q, A> A ask(Request<Q, A> request, Q question) {
    byte[] body = KeeperLine.bodyOf(request, question);
    String tag = "#" + numbers.incrementAndGet();
    CompletableFuture<byte[]> reply = new CompletableFuture<>();
    waiting.put(tag, reply);
    send(request.name() + tag, body);
    CompletableFuture.anyOf(reply, lost).join();
    waiting.remove(tag);
    if (!reply.isDone()) {
      throw new KeeperLine.Lost();
    }
    return KeeperLine.answerIn(reply.join(), request);
  }

  private synchronized void send(String word, byte[] body) {
    try {
      LineFormat.send(requests, word, body);
    } catch (IOException keeperGone) {
      // The reading thread meets the end of its output next.
    }
  }

  private void read(InputStream replies) {
    LineReader lines = new LineReader(replies, KeeperLine.MAX_REPLY_BYTES);
    try {
      for (Optional<byte[]> line = lines.next(); line.isPresent(); line = lines.next()) {
        byte[] reply = line.get();
        Optional.ofNullable(waiting.get(LineFormat.tagOf(reply)))
            .ifPresent(answer -> answer.complete(reply));
      }
    } catch (IOException | Failure | OutOfMemoryError unreadable) {
      // It counts as lost.
    }
  }
}
