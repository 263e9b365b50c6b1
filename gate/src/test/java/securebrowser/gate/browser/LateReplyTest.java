package securebrowser.gate.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import securebrowser.config.json.Trees;

class LateReplyTest {
  @Test
  void replyThatOnlyWaitedBehindOtherEvents_isGiven_andCostsNoTab() {
    FakeDriver fake = new FakeDriver();
    fake.on("read", params -> FakeDriver.NO_ANSWER);
    fake.on(
        "closeHung",
        params -> {
          fake.say(Trees.object().put("id", 1).put("result", "late"));
          return params.path("current").asBoolean() ? 1 : 0;
        });
    DriverProcess process = new DriverProcess(new FakeEngine(() -> fake));
    try (Driver driver = process.openLine()) {
      assertThat(driver.call("read", Driver.NOTHING, Duration.ZERO).as(JsonNode.class).asText())
          .isEqualTo("late");
      assertThat(fake.callsOf("closeHung")).hasSize(1);
    } finally {
      process.end();
    }
  }
}
