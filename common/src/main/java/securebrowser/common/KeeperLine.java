package securebrowser.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;

/**
 * A child's end of the line to its keeper. A request is its name, a space and one line of JSON; the
 * reply is {@code ok} or {@code failed}, a space and one line of JSON. Threads take turns.
 */
public final class KeeperLine {
  public static final int MAX_WORD = 32;

  /** The keeper has ended, or has ended this child. */
  public static final class Lost extends Failure {
    private static final long serialVersionUID = 1;

    Lost() {
      super("the keeper has ended; start again, or run: secure-browser status");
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
      send(requests, request.name(), body);
      byte[] reply = replies.next().orElseThrow(Lost::new);
      if (wordOf(reply).equals("ok")) {
        return Records.read(jsonOf(reply), request.answer());
      }
      throw new Failure(Records.read(jsonOf(reply), String.class));
    } catch (IOException e) {
      throw new Lost();
    }
  }

  public static void send(OutputStream out, String word, byte[] json) throws IOException {
    out.write((word + " ").getBytes(UTF_8));
    out.write(json);
    out.write('\n');
    out.flush();
  }

  public static String wordOf(byte[] line) {
    return new String(line, 0, Math.min(line.length, MAX_WORD), UTF_8).split(" ", -1)[0];
  }

  public static byte[] jsonOf(byte[] line) {
    return Arrays.copyOfRange(line, wordOf(line).length(), line.length);
  }
}
