package securebrowser.gate.tools;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import securebrowser.gate.browser.Node;
import securebrowser.gate.browser.ReportOptions;
import securebrowser.gate.policy.CheckedArguments;
import securebrowser.gate.policy.ToolError;
import securebrowser.gate.reply.Markdown;
import securebrowser.gate.reply.Reply;
import securebrowser.gate.reply.Snapshot;
import securebrowser.gate.reply.Table;

/** Shows and searches the accessibility tree. */
final class SnapshotTools {
  private record Show(
      Optional<String> target,
      Optional<Double> depth,
      boolean boxes,
      boolean interactive,
      boolean compact) {}

  private record Find(Optional<String> text, Optional<String> regex, Optional<Double> maxResults) {}

  private SnapshotTools() {}

  static Reply snapshot(Call call, CheckedArguments arguments) {
    Show show = arguments.as(Show.class);
    ReportOptions.Tree tree =
        new ReportOptions.Tree(
            show.target().filter(target -> !target.isEmpty()), show.boxes(), false);
    Reply reply = call.look(new ReportOptions(false, Optional.of(tree)));
    List<Node> page = nodes(call);
    Snapshot.Detail detail =
        show.interactive()
            ? Snapshot.Detail.INTERACTIVE
            : show.compact() ? Snapshot.Detail.COMPACT : Snapshot.Detail.FULL;
    long depth =
        show.depth().map(Double::longValue).filter(limit -> limit > 0).orElse(Long.MAX_VALUE);
    if (tree.target().isEmpty() && !tree.boxes() && call.wantsChanges()) {
      call.context
          .changes()
          .remember(
              reply.sourceOf(call.seen()),
              new Snapshot(page, reply.masker(), Snapshot.Detail.COMPACT));
    }
    return reply
        .snapshot(new Snapshot(call.seen().part().orElse(page), reply.masker(), detail, depth))
        .savedAs(arguments.output());
  }

  /** The page, or a target in it, as a table or as Markdown. */
  static Reply read(Call call, boolean asTable, Optional<String> target) {
    Reply reply =
        call.look(
            new ReportOptions(
                false,
                Optional.of(
                    new ReportOptions.Tree(target.filter(it -> !it.isEmpty()), false, true))));
    List<Node> nodes = call.seen().part().orElse(nodes(call));
    return asTable
        ? reply.table(Table.in(nodes, reply.masker(), reply::note))
        : reply.markdown(Markdown.of(nodes, reply.masker()));
  }

  static Reply find(Call call, CheckedArguments arguments) {
    Find find = arguments.as(Find.class);
    String text = find.text().orElse("");
    String regex = find.regex().orElse("");
    long limit = find.maxResults().map(Double::longValue).orElse(Long.MAX_VALUE);
    if (text.isEmpty() == regex.isEmpty() || limit < 1) {
      throw new ToolError(
          ToolError.Code.BAD_ARGUMENT, "give either text or regex, and a maxResults of at least 1");
    }
    Search search = new Search(regex.isEmpty() ? "(?iu)" + Pattern.quote(text) : regex);
    Reply reply = call.look(new ReportOptions(false, Optional.of(ReportOptions.Tree.WHOLE)));
    Snapshot page = new Snapshot(nodes(call), reply.masker(), Snapshot.Detail.FULL);
    return reply.text(page.find(search.start(call.cancelled()), limit)).savedAs(arguments.output());
  }

  private static List<Node> nodes(Call call) {
    if (call.seen().crashed()) {
      throw ToolError.crashed();
    }
    return call.seen().nodes().orElseThrow(ToolError::dialogOpen);
  }
}
