package securebrowser.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import securebrowser.common.LineReader;
import securebrowser.config.json.Trees;

/** The calls to a peer that wait for a reply with their id. Any thread may call; one reads. */
public final class PendingCalls {
  /** A call's id, and the whole message that answers it. Closing it stops the wait. */
  public final class Call implements AutoCloseable {
    public final long id = ids.incrementAndGet();
    public final CompletableFuture<JsonNode> reply = new CompletableFuture<>();

    private Call() {}

    @Override
    public void close() {
      waiting.remove(id);
    }
  }

  private final AtomicLong ids = new AtomicLong();
  private final Map<Long, Call> waiting = new ConcurrentHashMap<>();

  public Call open() {
    Call call = new Call();
    waiting.put(call.id, call);
    return call;
  }

  /**
   * Hands out replies until the stream ends. A message that answers no call goes to {@code other}.
   *
   * @throws Failure for a line that is too long, or is not JSON
   */
  public void readReplies(InputStream in, int maxBytes, Consumer<JsonNode> other)
      throws IOException {
    LineReader lines = new LineReader(in, maxBytes);
    for (Optional<byte[]> line = lines.next(); line.isPresent(); line = lines.next()) {
      JsonNode message = Trees.parse(line.get());
      if (!deliver(message)) {
        other.accept(message);
      }
    }
  }

  /** Returns whether a call was waiting for this message. */
  public boolean deliver(JsonNode message) {
    Call call = waiting.get(message.path("id").asLong());
    if (call != null) {
      call.reply.complete(message);
    }
    return call != null;
  }

  /** Gives every waiting call the same reply. */
  public void answerAll(JsonNode reply) {
    waiting.values().forEach(call -> call.reply.complete(reply));
  }
}
