package securebrowser.gate.keeper;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import securebrowser.common.Futures;
import securebrowser.common.KeeperLine;
import securebrowser.common.ProfileName;
import securebrowser.common.Records;
import securebrowser.common.Request;

/**
 * The keeper at the other end of two pipes. Its JVM starts when it is first needed, so that an idle
 * session stays small.
 */
public final class PipedKeeper implements Keeper {
  // More than the keeper itself waits for a lock or a store.
  private static final int ANSWER_SECONDS = 60;

  /** The gate's ends of the two FIFOs. */
  public record Pipes(OutputStream requests, InputStream replies) {
    /** In the order in which the launcher opens its ends. */
    public static Pipes open(Path directory) throws IOException {
      return new Pipes(
          new FileOutputStream(directory.resolve("requests").toFile()),
          new FileInputStream(directory.resolve("replies").toFile()));
    }
  }

  private final ProfileName profile;
  private final OutputStream requests;
  private final KeeperLine line;
  private final Runnable whenLost;
  // First come, first served, so that a client's flood cannot keep the gate from hearing of a
  // logout.
  private final ExecutorService asker = Executors.newSingleThreadExecutor(PipedKeeper::daemon);
  private volatile boolean hung;
  private boolean woken;
  private boolean greeted;

  public PipedKeeper(Pipes pipes, ProfileName profile, Runnable whenLost) {
    this.profile = profile;
    this.whenLost = whenLost;
    this.requests = pipes.requests();
    this.line = new KeeperLine(pipes.replies(), requests);
  }

  @Override
  public synchronized void wake() {
    try {
      if (!woken) {
        woken = true;
        requests.write('\n');
      }
    } catch (IOException gone) {
      // The next request finds the line lost.
    }
  }

  /**
   * A keeper that hangs counts as lost: without it, nothing is recorded and no logout is heard of.
   */
  @Override
  public <Q, A> A ask(Request<Q, A> request, Q question) {
    wake();
    Future<A> answer = asker.submit(() -> greetAndAsk(request, question));
    try {
      if (hung || !Futures.await(answer, ANSWER_SECONDS)) {
        hung = true;
        throw new KeeperLine.Lost();
      }
      return Futures.resultOf(answer);
    } catch (IOException | KeeperLine.Lost e) {
      whenLost.run();
      throw new KeeperLine.Lost();
    }
  }

  private <Q, A> A greetAndAsk(Request<Q, A> request, Q question) {
    if (!greeted) {
      line.ask(Request.HELLO, profile);
      greeted = true;
    }
    return line.ask(request, question);
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "keeper");
    thread.setDaemon(true);
    return thread;
  }

  @Override
  public boolean isPassword(String text) {
    return !profile.isAnonymous()
        && Records.bytes(text).length <= Request.IS_PASSWORD.maxBytes()
        && ask(Request.IS_PASSWORD, text);
  }
}
