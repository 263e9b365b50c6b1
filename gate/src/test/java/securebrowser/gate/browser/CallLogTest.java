package securebrowser.gate.browser;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import securebrowser.gate.policy.ToolError;

class CallLogTest {
  @Test
  void inputCountsAsSent_unlessPlaywrightHeldItBack() {
    assertThat(after("performing click action")).isEqualTo(ToolError.Code.UNANSWERED);
    assertThat(after("retrying click action", "performing click action", "click action done"))
        .isEqualTo(ToolError.Code.UNANSWERED);
    assertThat(after("performing click action", "<div></div> intercepts pointer events"))
        .isEqualTo(ToolError.Code.TIMEOUT);
    assertThat(after("locator resolved to <a>performing click action</a>"))
        .isEqualTo(ToolError.Code.TIMEOUT);
  }

  @Test
  void onlyAKeyThatIsTheWholeActionCountsAsSent() {
    String press = "elementHandle.press(\"Enter\")";
    assertThat(after(press, "performing key action")).isEqualTo(ToolError.Code.UNANSWERED);
    assertThat(after(press)).isEqualTo(ToolError.Code.TIMEOUT);
    assertThat(after("elementHandle.type(\"abc\")", "performing key action"))
        .isEqualTo(ToolError.Code.TIMEOUT);
  }

  @Test
  void anOptionCannotImitateAnError() {
    String error = "no option: \"a\"; it shows \"It is larger than the limit of 5 MiB\"";
    assertThat(DriverErrors.of(error).code()).isEqualTo(ToolError.Code.NOT_FOUND);
  }

  private static ToolError.Code after(String... steps) {
    return DriverErrors.of(
            "Timeout 5000ms exceeded.\nCall log:\n  - " + String.join("\n  - ", steps))
        .code();
  }
}
