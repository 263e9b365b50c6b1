package securebrowser.keeper;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import securebrowser.common.Failure;
import securebrowser.common.LineFormat;
import securebrowser.common.LineReader;
import securebrowser.common.Messages;
import securebrowser.common.Records;
import securebrowser.common.Request;
import securebrowser.common.StoredFiles;
import securebrowser.common.Threads;

/** Answers one child's requests, as far as the table in {@link Request} allows them. */
final class Conversation {
  /** Throws a {@link Failure} to refuse, which leaves the turn as it was. */
  interface Handler<Q, A> {
    A answer(Q question) throws IOException, InterruptedException;
  }

  /** A handler whose answer is only that it is done. */
  interface Action<Q> {
    void run(Q question) throws IOException, InterruptedException;
  }

  private record Row<Q, A>(Request<Q, A> request, Handler<Q, A> handler) {}

  // Several for each of the most sessions that a gate can have. A further one waits its turn.
  private final Semaphore running = new Semaphore(2048);
  private final Map<String, Row<?, ?>> rows = new HashMap<>();
  private final Audit audit;
  private volatile Request.Turn turn;

  Conversation(Request.Turn first, Audit audit) {
    this.turn = first;
    this.audit = audit;
  }

  /** Serves a request. One that has no handler counts as out of turn. */
  <Q, A> void on(Request<Q, A> request, Handler<Q, A> handler) {
    rows.put(request.name(), new Row<>(request, handler));
  }

  <Q> void onDo(Request<Q, Messages.None> request, Action<Q> action) {
    on(
        request,
        question -> {
          action.run(question);
          return Messages.NONE;
        });
  }

  /**
   * Returns 0 once it is over or the child has gone. Fails at a request that no honest child makes.
   */
  int serve(InputStream requests, OutputStream replies) throws IOException, InterruptedException {
    LineReader lines = new LineReader(requests, StoredFiles.MAX_BYTES + LineFormat.MAX_WORD);
    while (turn != Request.Turn.OVER) {
      Optional<byte[]> line;
      try {
        line = lines.next();
      } catch (Failure tooLong) {
        throw breach("an oversized request");
      }
      if (line.isEmpty()) {
        break;
      }
      String name = LineFormat.wordOf(line.get());
      Row<?, ?> row = rows.get(name);
      if (row == null || row.request().turn() != turn) {
        throw breach(
            Request.isListed(name) ? "asking " + name + " out of turn" : "an unlisted request");
      }
      answer(row, LineFormat.jsonOf(line.get()), LineFormat.tagOf(line.get()), replies);
    }
    return 0;
  }

  private <Q, A> void answer(Row<Q, A> row, byte[] json, String tag, OutputStream replies)
      throws IOException, InterruptedException {
    Request<Q, A> request = row.request();
    if (json.length > request.maxBytes()) {
      throw breach("an oversized request");
    }
    Q question;
    try {
      question = Records.read(json, request.question());
    } catch (Failure e) {
      throw breach("a malformed request to " + request.name());
    }
    if (tag.isEmpty() || turn != Request.Turn.GATE) {
      reply(row, question, "", replies);
      return;
    }
    // A gate's requests never change the turn, so they can run side by side.
    running.acquire();
    Threads.start(request.name(), () -> replyAside(row, question, tag, replies));
  }

  private <Q> void replyAside(Row<Q, ?> row, Q question, String tag, OutputStream replies) {
    try {
      reply(row, question, tag, replies);
    } catch (IOException | InterruptedException | RuntimeException | OutOfMemoryError e) {
      System.exit(GateService.GAVE_UP); // The gate would wait for this answer for ever.
    }
    running.release();
  }

  private <Q, A> void reply(Row<Q, A> row, Q question, String tag, OutputStream replies)
      throws IOException, InterruptedException {
    try {
      byte[] answer = Records.bytes(row.handler().answer(question));
      turn = row.request().then();
      if (row.request().once()) {
        rows.remove(row.request().name());
      }
      send(replies, "ok" + tag, answer);
    } catch (Failure | IOException e) {
      send(replies, "failed" + tag, Records.bytes(Failure.describe(e)));
    }
  }

  private synchronized void send(OutputStream replies, String word, byte[] json)
      throws IOException {
    LineFormat.send(replies, word, json);
  }

  /** Such a request gets no answer, and the child is ended. */
  private Failure breach(String what) {
    audit.with("reason", what).recordIfPossible("child ended");
    return new Failure("the keeper ended its child for " + what + "; please report this");
  }
}
