package securebrowser.gate.keeper;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import securebrowser.common.Messages;
import securebrowser.common.ProfileName;
import securebrowser.common.Records;
import securebrowser.common.Request;
import securebrowser.common.Text;
import securebrowser.line.KeeperLine;
import securebrowser.line.Patience;

/**
 * The keeper as a gate sees it. Its JVM starts when it is first needed, so that an idle session
 * stays small.
 */
public final class Keeper {
  private static final int MAX_TEXT = 300;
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
  private final ExecutorService asker = Executors.newSingleThreadExecutor(Keeper::daemon);
  private volatile boolean hung;
  private boolean woken;
  private boolean greeted;

  public Keeper(Pipes pipes, ProfileName profile, Runnable whenLost) {
    this.profile = profile;
    this.whenLost = whenLost;
    this.requests = pipes.requests();
    this.line = new KeeperLine(pipes.replies(), requests);
  }

  /** Has the keeper start, without waiting for it. */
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

  public <A> A ask(Request<Messages.None, A> request) {
    return ask(request, Messages.NONE);
  }

  /**
   * A keeper that hangs counts as lost: without it, nothing is recorded and no logout is heard of.
   */
  public <Q, A> A ask(Request<Q, A> request, Q question) {
    wake();
    Future<A> answer = asker.submit(() -> greetAndAsk(request, question));
    try {
      if (hung || !Patience.await(answer, ANSWER_SECONDS)) {
        hung = true;
        throw new KeeperLine.Lost();
      }
      return Patience.resultOf(answer);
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

  /** Whether a text is the password with which one of the profile's sites last signed in. */
  public boolean isPassword(String text) {
    return !profile.isAnonymous()
        && Records.bytes(text).length <= Request.IS_PASSWORD.maxBytes()
        && ask(Request.IS_PASSWORD, text);
  }

  public void record(String event) {
    record(event, Map.of());
  }

  public void recordRefusal(Optional<String> tool, String reason) {
    record(
        "refused",
        tool.map(name -> Map.of("tool", name, "reason", reason)).orElse(Map.of("reason", reason)));
  }

  /** The facts have been masked. */
  public void record(String event, Map<String, String> facts) {
    Map<String, String> fitting = new LinkedHashMap<>();
    facts.forEach((key, text) -> fitting.put(key, Text.oneLine(text, MAX_TEXT)));
    ask(Request.RECORD, new Messages.GateEvent(event, fitting));
  }
}
