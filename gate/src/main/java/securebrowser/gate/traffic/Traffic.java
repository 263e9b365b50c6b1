package securebrowser.gate.traffic;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import securebrowser.gate.keeper.Keeper;
import securebrowser.gate.mask.Masker;
import securebrowser.gate.mask.PageText;
import securebrowser.line.Patience;
import securebrowser.settings.Config;

/** One session's requests, which outlast any one of its browsers. Any thread may call. */
public final class Traffic {
  final WriteLog log;
  final Dispatch dispatch;
  private final Holds holds;
  private final Supplier<Masker> masker;
  private final AtomicLong browsers = new AtomicLong();
  private volatile Action action = new Action("", new CompletableFuture<>());

  /** {@code masker} gives the newest one, to any thread. */
  public Traffic(Config config, Keeper keeper, Supplier<Masker> masker) {
    this.masker = masker;
    this.log = new WriteLog(keeper, masker);
    this.dispatch = new Dispatch(log);
    this.holds =
        new Holds(
            dispatch,
            () -> Approvers.areAttached(config.layout()),
            new Notifier(config, dispatch::note)::tell,
            System::nanoTime);
  }

  /** For a new browser. {@code driver} sends it a call, and does not wait. */
  public Checkpoint checkpoint(Terms terms, BiConsumer<String, Object> driver) {
    return new Checkpoint(this, browsers.incrementAndGet() + " ", terms, driver);
  }

  /** {@code stop} is completed when the call should not wait for a request that is held. */
  public Action begin(String tool, CompletableFuture<Boolean> stop) {
    log.renew();
    action = new Action(tool, stop);
    return action;
  }

  public Holds holds() {
    return holds;
  }

  /** Empty if that request no longer waits. */
  public Optional<Card> card(int number) {
    return holds.passage(number).map(passage -> Card.of(passage, masker.get()));
  }

  /** What became of requests that no call's own result tells of. */
  public List<PageText> takeNotes() {
    return dispatch.takeNotes();
  }

  /** Gives what is still to be logged a moment. */
  public void flushLog() {
    log.renew();
    Patience.await(log.written(), 1);
  }

  Action action() {
    return action;
  }
}
