package securebrowser.gate.watch;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import securebrowser.common.ProfileName;
import securebrowser.config.json.Trees;
import securebrowser.log.LogEntry;

class ActivityTest {
  private static final Instant START = Instant.parse("2026-01-01T10:00:00Z");

  private final Activity activity =
      new Activity(
          new RunningSession(8, "7", new ProfileName("default"), "dev", Optional.empty(), START));

  @Test
  void listsAWriteOnce_andNothingOfAnEarlierSessionWithThatNumber() {
    learn(write(-5, "write", "/earlier", "sent"), write(1, "sending", "/a", "sent"));
    assertThat(activity.lines(false))
        .singleElement()
        .extracting(Activity.Line::mark)
        .isEqualTo(Activity.Mark.WRITE);
    learn(write(2, "write", "/a", "sent"), write(3, "write", "/b", "refused"));
    learn();
    assertThat(activity.lines(false))
        .map(line -> line.mark() + " " + line.text().replaceAll(".* (/\\w).*", "$1"))
        .containsExactly("REFUSED /b", "WRITE /a");
  }

  @Test
  void listsACallWhileItRuns_butNotOneThatADeadGateHadBegun() {
    learn(click(1, "call"), click(2, "done"), click(3, "call"), write(4, "sending", "/a", "sent"));
    assertThat(activity.lines(true))
        .hasSize(3)
        .first()
        .extracting(Activity.Line::mark, Activity.Line::text)
        .containsExactly(Activity.Mark.RUNNING, "began to click an element.");
    assertThat(activity.lines(false)).hasSize(2);
    learn(click(5, "done"));
    assertThat(activity.lines(true)).map(Activity.Line::mark).doesNotContain(Activity.Mark.RUNNING);
  }

  private void learn(LogEntry... entries) {
    activity.update(
        part -> Stream.of(entries).map(entry -> entry.json().toString()).toArray(String[]::new));
  }

  private static LogEntry click(int second, String event) {
    return new LogEntry(
        Trees.object()
            .put("time", START.plusSeconds(second).toString())
            .put("event", event)
            .put("session", "7")
            .put("tool", "browser_click"));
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
