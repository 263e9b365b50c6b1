package securebrowser.gate.watch;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import securebrowser.common.Failure;
import securebrowser.common.Origin;
import securebrowser.common.Threads;
import securebrowser.gate.browser.Driver;
import securebrowser.gate.browser.RunningBrowser;
import securebrowser.gate.policy.ToolError;
import securebrowser.gate.tools.Call;
import securebrowser.gate.traffic.Holds;
import securebrowser.gate.traffic.Traffic;
import securebrowser.settings.Urls;
import securebrowser.viewer.Picture;

/**
 * The gate's end of {@code sudo secure-browser watch} and {@code approve}: a socket in the gate
 * user's private directory. A person has control for as long as the connection that took it stays
 * open.
 */
public final class WatchSocket {
  @JsonIgnoreProperties(ignoreUnknown = true)
  private record Cast(String url, Optional<Picture.Frame> frame) {}

  private record Select(int index) {}

  private final Call.Context context;
  private final ReentrantLock turn;
  private final Path socket;
  private final AtomicBoolean taken = new AtomicBoolean();
  private volatile CompletableFuture<Boolean> running = new CompletableFuture<>();

  public WatchSocket(Call.Context context, ReentrantLock turn, Path socket) {
    this.context = context;
    this.turn = turn;
    this.socket = socket;
  }

  public boolean isTaken() {
    return taken.get();
  }

  /** Lets a call begin. The result completes when the client cancels it or a person takes over. */
  public CompletableFuture<Boolean> admit(CompletableFuture<Boolean> cancelled) {
    running = cancelled.copy();
    requireFree();
    return running;
  }

  public void requireFree() {
    if (isTaken()) {
      throw new ToolError(
          ToolError.Code.TAKEN_OVER,
          "a person has taken over this browser; wait, then try again, and take a new snapshot");
    }
  }

  public void listen() {
    Threads.start(
        "watch",
        () -> {
          try (ServerSocketChannel listener =
              ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            Files.deleteIfExists(socket);
            listener.bind(UnixDomainSocketAddress.of(socket));
            while (true) {
              GateLine person = new GateLine(listener.accept());
              Threads.start("watcher", () -> serve(person));
            }
          } catch (IOException e) {
            System.err.println("this session cannot be watched; run: secure-browser status");
          }
        });
  }

  private void serve(GateLine person) {
    boolean control = false;
    boolean casting = false;
    try (person) {
      while (true) {
        WatchRequest request = person.receive(WatchRequest.class);
        control |= request.ask() == WatchRequest.Ask.TAKE && take();
        casting |= request.ask() == WatchRequest.Ask.FRAME;
        person.send(answer(request, control));
      }
    } catch (IOException | Failure goneOrNoBrowser) {
      // Closing the connection tells the watcher.
    }
    if (control) {
      handBack();
    }
    if (casting) {
      context.browser().running().ifPresent(browser -> browser.call("watch.stop", Driver.NOTHING));
    }
  }

  private Object answer(WatchRequest request, boolean control) {
    Traffic traffic = context.browser().traffic();
    return switch (request.ask()) {
      case TABS ->
          new WatchRequest.Tabs(
              browser().call("watch.tabs", Driver.NOTHING).listOf(WatchRequest.Tab.class));
      case FRAME -> view(browser());
      case TAKE -> control;
      case INPUT ->
          control
              && tell("watch.input", request.input().orElseThrow(() -> new Failure("no input")));
      case SELECT -> control && tell("watch.select", new Select(request.index()));
      case HELD -> new WatchRequest.Held(traffic.holds().numbers());
      case SHOW -> new WatchRequest.Shown(traffic.card(request.index()));
      case YES, NO, ALWAYS ->
          traffic.holds().answer(request.index(), Holds.Answer.valueOf(request.ask().name()));
    };
  }

  /**
   * The person gets control only once the running call has stopped, so that it sees nothing of
   * theirs.
   */
  private boolean take() {
    context.keeper().record("taken over");
    if (taken.getAndSet(true)) {
      return false;
    }
    running.complete(true);
    turn.lock();
    try {
      return true;
    } finally {
      turn.unlock();
    }
  }

  private void handBack() {
    turn.lock();
    try {
      context.keeper().record("handed back");
      browser().call("watch.clear", Driver.NOTHING);
    } catch (Failure notCleared) {
      context.browser().close();
    } finally {
      context.changes().forget();
      taken.set(false);
      turn.unlock();
    }
  }

  private static WatchRequest.View view(RunningBrowser browser) {
    Cast cast = browser.call("watch.frame", Driver.NOTHING).as(Cast.class);
    Optional<Origin> origin = Urls.originOf(cast.url());
    return new WatchRequest.View(
        origin.map(Origin::toString).orElse("no web origin"),
        origin.filter(browser.plan().network().registered()::contains).isPresent(),
        cast.frame().map(Picture.Frame::picture));
  }

  private boolean tell(String method, Object params) {
    browser().call(method, params);
    return true;
  }

  private RunningBrowser browser() {
    return context.browser().running().orElseThrow(() -> new Failure("no browser is open"));
  }
}
