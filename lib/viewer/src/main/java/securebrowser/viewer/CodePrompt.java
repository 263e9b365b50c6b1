package securebrowser.viewer;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import securebrowser.common.Failure;
import securebrowser.common.Messages.Typed;

/**
 * Asks for a page's code in the terminal: at the start, and again whenever a new page waits in the
 * place of one that has gone. At other times it reads nothing, since a lesson asks there too.
 */
final class CodePrompt {
  private static final Duration POLL = Duration.ofMillis(100);

  private final Admission admission;
  private final Supplier<Typed> terminal;
  private volatile boolean closed;

  CodePrompt(Admission admission, Supplier<Typed> terminal) {
    this.admission = admission;
    this.terminal = terminal;
  }

  /** Returns when it is closed, or the terminal's input ends. */
  void run() {
    try {
      for (String opening = ""; !closed; pause()) {
        if (admission.needsCode()) {
          System.err.print(opening + "Type the code that the page shows: ");
          readCode();
          opening = "The link has been opened again. ";
        }
      }
    } catch (Failure keeperGone) {
      close();
    }
  }

  /** Whether no code can be typed any more. */
  boolean isClosed() {
    return closed;
  }

  void close() {
    closed = true;
  }

  private void readCode() {
    for (; !closed && admission.needsCode(); pause()) {
      Typed typed = terminal.get();
      if (typed.line().isEmpty()) {
        closed |= typed.ended();
      } else if (admission.admit(typed.line().get())) {
        System.err.println("Admitted. Go on in the page; Ctrl-C stops.");
        return;
      } else {
        System.err.print("No page shows that code. Type it again: ");
      }
    }
    System.err.println(closed ? "" : "No page waits any more.");
  }

  private static void pause() {
    LockSupport.parkNanos(POLL.toNanos());
  }
}
