package securebrowser.cli.action;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import securebrowser.config.json.Trees;

class JunitReportTest {
  private static final Flow FLOW =
      Flow.of(
          Trees.parse(
              """
              [{"action": "expect", "title": "a"}, {"action": "reload"},
               {"action": "expect", "title": "b"}, {"action": "reload"}]
              """));

  @Test
  void unmetExpectationIsAFailure() {
    assertThat(report(step(1, ""), step(2, ""), step(3, "not <b> & 5%")))
        .isEqualTo(
            """
            <?xml version="1.0" encoding="UTF-8"?>
            <testsuite name="a&amp;b" errors="0" failures="1" skipped="0" tests="2">
              <testcase classname="a&amp;b" name="step 1: expect {&quot;title&quot;:&quot;a&quot;}"></testcase>
              <testcase classname="a&amp;b" name="step 3: expect {&quot;title&quot;:&quot;b&quot;}"><failure message="not &lt;b&gt; &amp; 5%"/></testcase>
            </testsuite>
            """);
  }

  @Test
  void otherFailedStepIsAnError_andSkipsTheExpectationsAfterIt() {
    assertThat(report(step(1, ""), step(2, "gone")))
        .contains(
            "errors=\"1\" failures=\"0\" skipped=\"1\" tests=\"3\"",
            "name=\"step 2: reload\"><error message=\"gone\"/></testcase>",
            "b&quot;}\"><skipped message=\"an earlier step failed\"/></testcase>")
        .doesNotContain("step 4");
  }

  private static String report(StepOutcome... steps) {
    return JunitReport.of("a&b", FLOW, FlowOutcome.of(List.of(steps)));
  }

  private static StepOutcome step(int number, String error) {
    Optional<String> failure = Optional.of(error).filter(text -> !text.isEmpty());
    return new StepOutcome(
        number, "any", failure.isEmpty(), Optional.empty(), failure, failure, List.of());
  }
}
