package securebrowser.keeper;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import securebrowser.common.Failure;
import securebrowser.common.json.Records;
import securebrowser.common.json.StoredFiles;
import securebrowser.common.os.LineReader;
import securebrowser.common.request.KeeperLine;
import securebrowser.common.request.Messages;
import securebrowser.common.request.Request;

/** Answers one child's requests, as far as the table in {@link Request} allows them. */
final class Conversation {
  /** A request that no sound child makes. It gets no answer, and the child is ended. */
  static final class Breach extends Failure {
    private static final long serialVersionUID = 1;

    Breach(String what) {
      super("the keeper ended its child for " + what + "; report this, with: secure-browser log");
    }
  }

  /** Throws a {@link Failure} to refuse, which leaves the turn as it was. */
  interface Handler<Q, A> {
    A answer(Q question) throws IOException, InterruptedException;
  }

  private record Row<Q, A>(Request<Q, A> request, Handler<Q, A> handler) {}

  private static final int MAX_LINE = StoredFiles.MAX_BYTES + 64;

  private final Map<String, Row<?, ?>> rows = new HashMap<>();
  private final Audit audit;
  private Request.Turn turn;

  Conversation(Request.Turn first, Audit audit) {
    this.turn = first;
    this.audit = audit;
  }

  <Q, A> Conversation on(Request<Q, A> request, Handler<Q, A> handler) {
    rows.put(request.name(), new Row<>(request, handler));
    return this;
  }

  /** For a request whose answer is only that it was done. */
  <Q> Conversation onDo(Request<Q, Messages.None> request, Action<Q> action) {
    return on(
        request,
        question -> {
          action.run(question);
          return Messages.NONE;
        });
  }

  /** A handler that has no answer. */
  interface Action<Q> {
    void run(Q question) throws IOException, InterruptedException;
  }

  /** Returns when the conversation is over, or the child has gone. */
  void serve(InputStream requests, OutputStream replies) throws IOException, InterruptedException {
    LineReader lines = new LineReader(requests, MAX_LINE);
    while (turn != Request.Turn.OVER) {
      Optional<byte[]> next;
      try {
        next = lines.next();
      } catch (Failure tooLong) {
        throw breach("an oversized request");
      }
      if (next.isEmpty()) {
        return;
      }
      KeeperLine.Line line = KeeperLine.Line.of(next.get());
      Row<?, ?> row = rows.get(line.word());
      if (row == null || row.request().turn() != turn) {
        throw breach(
            Request.named(line.word())
                .map(known -> "asking " + known.name() + " out of turn")
                .orElse("an unlisted request"));
      }
      answer(row, line, replies);
    }
  }

  private <Q, A> void answer(Row<Q, A> row, KeeperLine.Line line, OutputStream replies)
      throws IOException, InterruptedException {
    Request<Q, A> request = row.request();
    if (line.json().remaining() > request.maxBytes()) {
      throw breach("an oversized request");
    }
    Q question;
    try {
      question = line.read(request.question());
    } catch (Failure e) {
      throw breach("a malformed request to " + request.name());
    }
    A answer;
    try {
      answer = row.handler().answer(question);
    } catch (Failure | IOException e) {
      KeeperLine.send(replies, "failed", Records.bytes(Failure.describe(e)));
      return;
    }
    turn = request.then();
    if (request.once()) {
      rows.remove(request.name());
    }
    KeeperLine.send(replies, "ok", Records.bytes(answer));
  }

  private Breach breach(String what) {
    audit.tryRecord("child ended", "reason", what);
    return new Breach(what);
  }
}
