package securebrowser.gate.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import securebrowser.common.json.Json;
import securebrowser.gate.exchange.Exchange;
import securebrowser.gate.mask.Masker;
import securebrowser.gate.policy.ToolError;
import securebrowser.gate.reply.Reply;

/**
 * Screenshots and PDFs with their secrets covered, and the one tool that saves a secret on purpose.
 */
final class Captures {
  private static final int MAX_INLINE_BYTES = 3 << 20;
  private static final String COVER = Masker.COVER;

  private Captures() {}

  static Reply value(Call call) {
    String value =
        call.ask(
                "read",
                Json.object().put("what", "shown").put("target", call.arguments.get("target")))
            .asString("")
            .strip();
    Reply reply = call.finish();
    if (reply.masker().holdsSessionValue(value)) {
      throw new ToolError(
          ToolError.Code.REFUSED,
          "the element holds a session value, which is never released; nothing was saved");
    }
    if (value.isEmpty()) {
      throw new ToolError(
          ToolError.Code.NOT_FOUND, "the element is empty; name the one that shows the value");
    }
    Path path =
        reply.file(
            call.arguments.get("filename").asString("captured.txt"),
            out -> out.write(value.getBytes(UTF_8)));
    return reply.value(Json.object().put("path", path.toString()).put("length", value.length()));
  }

  static Reply picture(Call call) {
    Json args = call.arguments.copy();
    if (args.has("filename")) {
      args.put("filename", Exchange.baseName(args.get("filename").asString()));
    }
    Reply reply = call.look(false, Json.MISSING);
    if (call.seen().hasModal()) {
      throw new ToolError(
          ToolError.Code.DIALOG_OPEN, "a dialog or file chooser is open; answer it first");
    }
    Json file;
    try {
      Json covers = covers(call, reply.masker());
      call.ask("cover.apply", Json.object().put("frames", covers));
      file = call.upstream(args).get("files").get(0);
      // A capture can wait for its element, so the page may hold more by now.
      call.lookAgain(reply);
      if (covers(call, reply.masker()).items().stream()
          .anyMatch(frame -> !frame.items().isEmpty())) {
        throw ToolError.withheld("the page drew a secret anew during the capture");
      }
    } finally {
      call.server().call("cover.remove", Json.object(), call.context.session().limit());
    }
    String type = file.get("name").asString().replaceFirst(".*\\.", "");
    Transfers.deliver(
            call, file, reply, args.has("filename") || type.equals("pdf") ? 0 : MAX_INLINE_BYTES)
        .ifPresent(bytes -> reply.image(bytes, "image/" + type));
    return reply;
  }

  /** For each frame, the texts to replace: their numbers, and what to show in their place. */
  private static Json covers(Call call, Masker masker) {
    Json frames = Json.array();
    for (Json frame : call.ask("cover.list", Json.object()).items()) {
      if (!frame.isPresent()) {
        throw ToolError.withheld("a frame could not be checked for secrets");
      }
      List<String> texts = frame.items().stream().map(place -> place.get(1).asString()).toList();
      // A value can be spread over several elements.
      BitSet secret = new BitSet();
      masker.spans(String.join("", texts)).forEach(span -> secret.set(span.start(), span.end()));
      Json covers = Json.array();
      for (int i = 0, offset = 0; i < texts.size(); offset += texts.get(i++).length()) {
        String text = texts.get(i);
        String masked =
            frame.get(i).get(0).asString().equals("value")
                ? masker.fieldValue(text)
                : masker.text(text);
        if (!text.equals(COVER)
            && (!masked.equals(text) || !secret.get(offset, offset + text.length()).isEmpty())) {
          covers.add(
              Json.array()
                  .add(Json.of(i))
                  .add(
                      masked.equals(text)
                          ? COVER
                          : masked.replaceAll("\\[masked: [a-z -]+]", COVER)));
        }
      }
      frames.add(covers);
    }
    return frames;
  }
}
