package securebrowser.gate.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import securebrowser.common.Failure;
import securebrowser.common.Records;
import securebrowser.gate.browser.ReportOptions;
import securebrowser.gate.exchange.Exchange;
import securebrowser.gate.mask.PageText;
import securebrowser.gate.policy.CheckedArguments;
import securebrowser.gate.policy.ToolError;
import securebrowser.gate.reply.Reply;

/** The one tool that saves a secret on purpose: a new key, but never what signs the account in. */
final class SecretCapture {
  private record Arguments(String target) {}

  private record Read(String what, String target) {}

  private record Saved(String path, int length) {}

  private SecretCapture() {}

  static Reply save(Call call, CheckedArguments arguments) {
    // The page can change at any moment, so its fields are inspected on both sides of the read.
    Reply reply = call.look(ReportOptions.GLANCE);
    PageText value =
        call.ask("read", new Read("shown", arguments.as(Arguments.class).target()))
            .value()
            .text()
            .orElse(PageText.EMPTY)
            .strip();
    call.recheck(reply);

    byte[] bytes =
        reply
            .masker()
            .release(value)
            .orElseThrow(() -> refusal("a session value or a secret that was filled in"));
    if (value.isEmpty()) {
      throw new ToolError(
          ToolError.Code.NOT_FOUND, "the element is empty; name the one that shows the value");
    }
    if (!call.seen().hasEveryFrame()) {
      throw ToolError.withheld("a frame could not be checked for passwords");
    }
    String released = new String(bytes, UTF_8);
    if (call.context.browser().holdsAccountPassword(value) || isPassword(call, released)) {
      throw refusal("the account's password, or a password too short to be told from it");
    }
    Path path =
        reply.file(
            PageText.of(arguments.output().orElse("captured.txt")), Exchange.Content.of(bytes));
    return reply.value(Records.tree(new Saved(path.toString(), released.length())));
  }

  private static boolean isPassword(Call call, String text) {
    try {
      return call.context.keeper().isPassword(text);
    } catch (Failure unknown) {
      throw new ToolError(
          ToolError.Code.REFUSED,
          "nothing was saved, because the value could not be told from a password: "
              + Failure.describe(unknown));
    }
  }

  private static ToolError refusal(String what) {
    return new ToolError(
        ToolError.Code.REFUSED,
        "the element holds " + what + ", which is never released; nothing was saved");
  }
}
