package securebrowser.common.request;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import securebrowser.common.Failure;
import securebrowser.common.json.Records;
import securebrowser.common.json.StoredFiles;
import securebrowser.common.os.LineReader;

/**
 * A child's end of the line to its keeper. A request is its name, a space and one line of JSON; the
 * reply is {@code ok} or {@code failed}, a space and one line of JSON. Threads take turns.
 */
public final class KeeperLine {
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
      throw new Failure(
          "the keeper takes at most " + request.maxBytes() + " bytes to " + request.name());
    }
    try {
      send(requests, request.name(), body);
      Line reply = Line.of(replies.next().orElseThrow(Lost::new));
      if (reply.word().equals("ok")) {
        return reply.read(request.answer());
      }
      throw new Failure(reply.read(String.class));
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

  /** A line in either direction, not yet parsed. */
  public record Line(String word, ByteBuffer json) {
    private static final int MAX_WORD = 32;

    public static Line of(byte[] line) {
      String word =
          new String(line, 0, Math.min(line.length, MAX_WORD), ISO_8859_1).split(" ", -1)[0];
      return new Line(
          word, ByteBuffer.wrap(line).position(Math.min(line.length, word.length() + 1)));
    }

    public <T> T read(Class<T> type) {
      byte[] bytes = new byte[json.remaining()];
      json.duplicate().get(bytes);
      return Records.read(bytes, type);
    }
  }
}
