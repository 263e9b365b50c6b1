package securebrowser.common;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** A child's end of the line to its keeper. Threads take turns. */
public final class KeeperLine {

  /** The keeper has ended, hangs, or has ended this child. */
  public static final class Lost extends Failure {
    private static final long serialVersionUID = 1;

    public Lost() {
      super("the keeper has ended or hangs; start again, or run: secure-browser status");
    }
  }

  private final LineReader replies;
  private final OutputStream requests;

  public KeeperLine(InputStream replies, OutputStream requests) {
    this.replies = new LineReader(replies, 4 * StoredFiles.MAX_BYTES);
    this.requests = requests;
  }

  public <A> A ask(Request<Messages.None, A> request) {
    return ask(request, Messages.NONE);
  }

  /** Returns the answer, or throws a {@link Failure} with the keeper's reason. */
  public synchronized <Q, A> A ask(Request<Q, A> request, Q question) {
    byte[] body = Records.bytes(question);
    if (body.length > request.maxBytes()) {
      throw new Failure(request.name() + " takes at most " + request.maxBytes() + " bytes");
    }
    try {
      LineFormat.send(requests, request.name(), body);
      byte[] reply = replies.next().orElseThrow(Lost::new);
      if (LineFormat.wordOf(reply).equals("ok")) {
        return Records.read(LineFormat.jsonOf(reply), request.answer());
      }
      throw new Failure(Records.read(LineFormat.jsonOf(reply), String.class));
    } catch (IOException e) {
      throw new Lost();
    }
  }
}
