package securebrowser.gate;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ChoreTest {
  @Test
  void threadThatDiesOfAnErrorIsNoticed() {
    CompletableFuture<Boolean> noticed = new CompletableFuture<>();

    Chore.startThen(
        "test",
        () -> {
          throw new StackOverflowError();
        },
        () -> noticed.complete(true));

    assertThat(noticed).succeedsWithin(Duration.ofMinutes(1));
  }

  @Test
  void stuckWorkHoldsUpNobody_andIsNotStartedTwice() {
    Chore chore = new Chore("test");
    CompletableFuture<Boolean> freed = new CompletableFuture<>();
    CompletableFuture<Boolean> ranAgain = new CompletableFuture<>();
    AtomicInteger meanwhile = new AtomicInteger();

    chore.start(freed::join);
    chore.start(meanwhile::incrementAndGet);
    freed.complete(true);
    while (!ranAgain.isDone()) {
      chore.start(() -> ranAgain.complete(true));
    }

    assertThat(meanwhile).hasValue(0);
  }
}
