package securebrowser.gate.tools;

import java.util.Base64;
import java.util.List;
import java.util.Optional;
import securebrowser.gate.browser.Driver;
import securebrowser.gate.browser.DriverFile;
import securebrowser.gate.browser.ReportOptions;
import securebrowser.gate.mask.Masker;
import securebrowser.gate.policy.CheckedArguments;
import securebrowser.gate.policy.ToolError;
import securebrowser.gate.reply.Reply;

/** Screenshots and PDFs with their secrets covered. */
final class Pictures {
  private static final int MAX_INLINE_BYTES = 3 << 20;
  // Model APIs refuse a picture with a longer side.
  private static final int MAX_INLINE_PIXELS = 8000;

  /** For each frame, the texts to replace. */
  private record Covers(List<List<Masker.Cover>> frames) {}

  private record Shrink(String id, String type, int pixels) {}

  private Pictures() {}

  static Reply take(Call call, CheckedArguments arguments) {
    Reply reply = call.look(ReportOptions.GLANCE);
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
    Optional<byte[]> smaller =
        file.id()
            .filter(any -> inline && !call.isStructured())
            .flatMap(
                id -> call.ask("picture.shrink", new Shrink(id, type, MAX_INLINE_PIXELS)).ifGiven())
            .map(answer -> Base64.getDecoder().decode(answer.as(String.class)));
    Optional<byte[]> whole = Transfers.deliver(call, file, reply, inline ? MAX_INLINE_BYTES : 0);
    Optional<byte[]> shown =
        smaller.or(() -> whole).filter(bytes -> bytes.length <= MAX_INLINE_BYTES);
    shown.ifPresent(bytes -> reply.image(bytes, "image/" + type));
    if (inline && !call.isStructured() && (shown.isEmpty() || smaller.isPresent())) {
      reply.note(
          shown.isEmpty()
              ? "The picture is too large to show here; it is in the file."
              : "The picture is shown scaled down to 8,000 pixels; the file has it whole.");
    }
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
