package securebrowser.gate.tools;

import java.util.regex.Pattern;
import securebrowser.common.json.Json;
import securebrowser.gate.policy.ToolError;
import securebrowser.gate.reply.Reply;
import securebrowser.gate.reply.Snapshot;

/** Shows and searches the accessibility tree. */
final class SnapshotTools {
  private SnapshotTools() {}

  static Reply snapshot(Call call) {
    Json args = call.arguments;
    Reply reply =
        look(call, Json.object().put("target", args.get("target")).put("boxes", args.get("boxes")));
    Json seen = call.seen().json();
    Snapshot.Detail detail =
        args.get("interactive").isTrue()
            ? Snapshot.Detail.INTERACTIVE
            : args.get("compact").isTrue() ? Snapshot.Detail.COMPACT : Snapshot.Detail.FULL;
    if (!args.has("target") && !args.has("boxes") && !call.request.structured()) {
      call.context
          .changes()
          .remember(
              call.seen().document(),
              new Snapshot(
                  seen.get("nodes"), reply.masker(), Snapshot.Detail.COMPACT, Long.MAX_VALUE));
    }
    long depth = args.get("depth").asLong(0);
    return reply
        .snapshot(
            new Snapshot(
                seen.get(seen.get("part").isPresent() ? "part" : "nodes"),
                reply.masker(),
                detail,
                depth > 0 ? depth : Long.MAX_VALUE))
        .savedAs(args.get("filename"));
  }

  static Reply find(Call call) {
    Json args = call.arguments;
    String text = args.get("text").asString("");
    String regex = args.get("regex").asString("");
    if (text.isEmpty() == regex.isEmpty() || args.get("maxResults").asLong(1) < 1) {
      throw new ToolError(
          ToolError.Code.BAD_ARGUMENT, "give either text or regex, and a maxResults of at least 1");
    }
    Search search = new Search(regex.isEmpty() ? "(?iu)" + Pattern.quote(text) : regex);
    Reply reply = look(call, Json.object());
    Snapshot page =
        new Snapshot(
            call.seen().json().get("nodes"), reply.masker(), Snapshot.Detail.FULL, Long.MAX_VALUE);
    return reply
        .text(
            search.run(
                matches -> page.find(matches, args.get("maxResults").asLong(Long.MAX_VALUE))))
        .savedAs(args.get("filename"));
  }

  private static Reply look(Call call, Json options) {
    Reply reply = call.look(false, options);
    if (!call.seen().json().has("nodes")) {
      throw new ToolError(
          ToolError.Code.DIALOG_OPEN, "a dialog or file chooser is open; answer it first");
    }
    return reply;
  }
}
