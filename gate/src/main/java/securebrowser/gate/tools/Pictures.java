package securebrowser.gate.tools;

import java.util.List;
import securebrowser.gate.browser.Driver;
import securebrowser.gate.browser.DriverFile;
import securebrowser.gate.browser.Look;
import securebrowser.gate.mask.Masker;
import securebrowser.gate.policy.CheckedArguments;
import securebrowser.gate.policy.ToolError;
import securebrowser.gate.reply.Reply;

/** Screenshots and PDFs with their secrets covered. */
final class Pictures {
  private static final int MAX_INLINE_BYTES = 3 << 20;

  /** For each frame, the texts to replace. */
  private record Covers(List<List<Masker.Cover>> frames) {}

  private Pictures() {}

  static Reply take(Call call, CheckedArguments arguments) {
    Reply reply = call.look(Look.GLANCE);
    if (call.seen().modal().isPresent()) {
      throw ToolError.dialogOpen();
    }
    DriverFile file;
    try {
      call.ask("cover.apply", covers(call, reply.masker()));
      // The driver answers early, and with no file, when a dialog opens.
      file =
          call.official(arguments).files().stream().findFirst().orElseThrow(ToolError::dialogOpen);
      // A capture can wait for its element, so the page may hold more by now.
      call.recheck(reply);
      if (!covers(call, reply.masker()).frames().stream().allMatch(List::isEmpty)) {
        throw ToolError.withheld("the page drew a secret anew during the capture");
      }
    } finally {
      call.browser().call("cover.remove", Driver.NOTHING);
    }
    String type = reply.masker().text(file.name()).replaceFirst(".*\\.", "");
    boolean inline = !arguments.values().has("filename") && !type.equals("pdf");
    Transfers.deliver(call, file, reply, inline ? MAX_INLINE_BYTES : 0)
        .ifPresent(bytes -> reply.image(bytes, "image/" + type));
    return reply;
  }

  private static Covers covers(Call call, Masker masker) {
    return new Covers(
        call.ask("cover.list", Driver.NOTHING).items().stream()
            .map(
                frame ->
                    frame
                        .ifGiven()
                        .orElseThrow(
                            () -> ToolError.withheld("a frame could not be checked for secrets")))
            .map(frame -> masker.covers(frame.listOf(Masker.Shown.class)))
            .toList());
  }
}
