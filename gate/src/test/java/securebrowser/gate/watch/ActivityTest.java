package securebrowser.gate.watch;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import securebrowser.common.ProfileName;
import securebrowser.config.json.Trees;
import securebrowser.log.LogEntry;

class ActivityTest {
  private static final Instant START = Instant.parse("2026-01-01T10:00:00Z");
  private static final List<RunningSession> RUNNING =
      List.of(
          new RunningSession(8, "7", new ProfileName("default"), "dev", Optional.empty(), START));

  private final Activity activity = new Activity();

  @Test
  void listsAWriteOnce_andNothingOfAnEarlierSessionWithThatNumber() {
    activity.learn(
        List.of(write(-5, "write", "/earlier", "sent"), write(1, "sending", "/a", "sent")),
        RUNNING);
    assertThat(activity.of("7"))
        .singleElement()
        .extracting(Activity.Line::mark)
        .isEqualTo(Activity.Mark.WRITE);
    activity.learn(
        List.of(write(2, "write", "/a", "sent"), write(3, "write", "/b", "refused")), RUNNING);
    assertThat(activity.of("7"))
        .map(line -> line.mark() + " " + line.text().replaceAll(".* (/\\w).*", "$1"))
        .containsExactly("REFUSED /b", "WRITE /a");
  }

  @Test
  void remembersWhatHasLeftTheTrailsEnd_untilTheSessionEnds() {
    activity.learn(List.of(write(1, "write", "/a", "sent")), RUNNING);
    activity.learn(List.of(), RUNNING);
    assertThat(activity.of("7")).hasSize(1);
    activity.learn(List.of(), List.of());
    assertThat(activity.of("7")).isEmpty();
  }

  private static LogEntry write(int second, String event, String path, String outcome) {
    return new LogEntry(
        Trees.object()
            .put("time", START.plusSeconds(second).toString())
            .put("event", event)
            .put("session", "7")
            .put("id", path)
            .put("origin", "https://app.example")
            .put("method", "POST")
            .put("path", path)
            .put("outcome", outcome));
  }
}
