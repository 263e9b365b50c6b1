package securebrowser.gate.watch;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import securebrowser.common.KeeperLine;
import securebrowser.common.Messages;
import securebrowser.common.Records;
import securebrowser.common.Request;
import securebrowser.common.Text;
import securebrowser.config.Layout;
import securebrowser.gate.traffic.Approvers;
import securebrowser.gate.traffic.Card;

/**
 * {@code sudo secure-browser approve}: shows each held request of every session, and reads one line
 * for it.
 */
public final class Approve {
  private static final long POLL_MILLIS = 200;

  private final Layout layout;
  private final KeeperLine keeper;
  private final boolean terminal;
  private final Deque<String> lines = new ArrayDeque<>();
  private boolean ended;

  /** At a {@code terminal}, only what is typed after a question answers it. */
  public Approve(Layout layout, KeeperLine keeper, boolean terminal) {
    this.layout = layout;
    this.keeper = keeper;
    this.terminal = terminal;
  }

  /** Runs until its input ends. */
  public void run() throws IOException {
    FileChannel attached = Approvers.attach(layout);
    try (attached) {
      say("Waiting for requests that need your approval. Ctrl-C ends this.");
      do {
        // One from each session in turn, so that none can keep the others waiting.
        for (RunningGate gate : RunningGate.list(layout)) {
          if (!isOver()) {
            heldBy(gate).stream().findFirst().ifPresent(number -> put(gate, number));
          }
        }
        pause();
      } while (!isOver());
    }
  }

  private void put(RunningGate gate, int number) {
    Optional<Card> card =
        ask(gate, WatchRequest.Ask.SHOW, number, WatchRequest.Shown.class)
            .flatMap(WatchRequest.Shown::card);
    if (card.isEmpty()) {
      return;
    }
    discardTyping();
    say(Prompt.of(gate, card.get()));
    Optional<WatchRequest.Ask> answer = answerTo(gate, number, card.get());
    // Neither a yes nor a no is what was meant.
    while (answer.equals(Optional.of(WatchRequest.Ask.ALWAYS)) && card.get().always().isEmpty()) {
      say(
          "No one rule would let this through, so there is no always.\n"
              + Prompt.question(card.get()));
      answer = answerTo(gate, number, card.get());
    }
    if (answer.isEmpty()) {
      withdraw();
      return;
    }
    Optional<Boolean> took = ask(gate, answer.get(), number, Boolean.class);
    say(Prompt.outcome(answer.get(), took));
    if (answer.get() == WatchRequest.Ask.ALWAYS && took.orElse(false)) {
      keeper.ask(Request.PERMIT, Records.tree(card.get().always().orElseThrow()));
    }
    listen();
  }

  /** Empty if the request stops waiting first. */
  private Optional<WatchRequest.Ask> answerTo(RunningGate gate, int number, Card card) {
    while (lines.isEmpty() && !ended) {
      if (!heldBy(gate).contains(number)) {
        return Optional.empty();
      }
      pause();
    }
    return Optional.of(
        switch (Text.strip(Objects.requireNonNullElse(lines.poll(), "")).toLowerCase(Locale.ROOT)) {
          case "y", "yes" -> WatchRequest.Ask.YES;
          case "a" -> card.ofOrigin() ? WatchRequest.Ask.YES : WatchRequest.Ask.FOR_NOW;
          case "always" -> WatchRequest.Ask.ALWAYS;
          default -> WatchRequest.Ask.NO;
        });
  }

  // Otherwise an agent could swap the question for another just as the person answers.
  private void withdraw() {
    say("That request no longer waits." + (terminal ? " Press Enter to go on." : ""));
    while (terminal && lines.isEmpty() && !ended) {
      pause();
    }
  }

  private List<Integer> heldBy(RunningGate gate) {
    return ask(gate, WatchRequest.Ask.HELD, 0, WatchRequest.Held.class)
        .map(WatchRequest.Held::numbers)
        .orElse(List.of());
  }

  private <T> Optional<T> ask(RunningGate gate, WatchRequest.Ask ask, int number, Class<T> type) {
    return GateLine.askOnce(gate.socket(layout), WatchRequest.of(ask, number), type);
  }

  private void discardTyping() {
    while (terminal && (listen() || !lines.isEmpty())) {
      lines.clear();
    }
  }

  private boolean isOver() {
    return ended && (terminal || lines.isEmpty());
  }

  private void pause() {
    LockSupport.parkNanos(MILLISECONDS.toNanos(POLL_MILLIS));
    listen();
  }

  /** Returns whether a line came. Asking is also how the keeper's end is noticed. */
  private boolean listen() {
    Messages.Typed typed = keeper.ask(Request.WATCH_LINE);
    typed.line().ifPresent(lines::add);
    ended = typed.ended();
    return typed.line().isPresent();
  }

  private static void say(String text) {
    System.err.println(text);
  }
}
