package securebrowser.config;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import securebrowser.common.Failure;
import securebrowser.common.LineFormat;
import securebrowser.common.LineReader;
import securebrowser.common.Messages;
import securebrowser.common.Records;
import securebrowser.common.Request;
import securebrowser.common.StoredFiles;

/**
 * A child's end of the line to its keeper. Threads take turns. The keeper itself never loads it.
 */
public final class KeeperLine {
  public static final int MAX_REPLY_BYTES = 4 * StoredFiles.MAX_BYTES;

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
    this.replies = new LineReader(replies, MAX_REPLY_BYTES);
    this.requests = requests;
  }

  public <A> A ask(Request<Messages.None, A> request) {
    return ask(request, Messages.NONE);
  }

  /** Returns the answer, or throws a {@link Failure} with the keeper's reason. */
  public synchronized <Q, A> A ask(Request<Q, A> request, Q question) {
    try {
      LineFormat.send(requests, request.name(), bodyOf(request, question));
      return answerIn(replies.next().orElseThrow(Lost::new), request);
    } catch (IOException e) {
      throw new Lost();
    }
  }

  /** Refuses a question for which the keeper would end its child. */
  public static <Q> byte[] bodyOf(Request<Q, ?> request, Q question) {
    byte[] body = Records.bytes(question);
    if (body.length > request.maxBytes()) {
      throw new Failure(request.name() + " takes at most " + request.maxBytes() + " bytes");
    }
    return body;
  }

  public static <A> A answerIn(byte[] reply, Request<?, A> request) {
    if (LineFormat.wordOf(reply).equals("ok")) {
      return Records.read(LineFormat.jsonOf(reply), request.answer());
    }
    throw new Failure(Records.read(LineFormat.jsonOf(reply), String.class));
  }
}
