package securebrowser.gate.reply;

import static securebrowser.mcp.table.CodedMessage.plain;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import securebrowser.common.Text;
import securebrowser.gate.browser.PageReport;
import securebrowser.gate.browser.RunningBrowser;
import securebrowser.gate.mask.Masker;
import securebrowser.mcp.table.CodedMessage;
import securebrowser.mcp.table.Tool;

/** What a person or a developer would have noticed beside the page itself, a line each. */
public final class PageEvents {
  private static final int MAX_OF_A_KIND = 3;
  private static final int MAX_TEXT = 200;
  // A page's own doing, or one that a rule tells of.
  private static final Pattern NO_FAILURE = Pattern.compile("ERR_(ABORTED|BLOCKED_BY_CLIENT)");

  private PageEvents() {}

  public static List<CodedMessage> in(PageReport seen, RunningBrowser browser, Masker masker) {
    List<CodedMessage> tabs = new ArrayList<>();
    List<CodedMessage> errors = new ArrayList<>();
    List<CodedMessage> requests = new ArrayList<>();
    for (PageReport.Event event : seen.events()) {
      if (!event.kind().matches("tab|opening|error|status|unsent")) {
        continue;
      }
      String value = valueOf(event, masker);
      String address = addressOf(event, masker);
      String[] words = value.split(" ", 2);
      String last = words[words.length - 1];
      switch (event.kind()) {
        case "tab" ->
            tabs.add(
                CodedMessage.Code.NEW_TAB.with(
                    Text.oneLine(masker.text(event.url()), MAX_TEXT), value));
        case "opening" -> tabs.add(plain("A new tab is opening, and its page has not come yet."));
        case "error" -> errors.add(plain("Script error: " + value));
        case "status" ->
            requests.add(plain("Failed request: %s %s got %s.".formatted(words[0], address, last)));
        default -> {
          if (!NO_FAILURE.matcher(last).find() && !browser.refuses(event.url())) {
            requests.add(
                plain(
                    "Failed request: %s %s: %s."
                        .formatted(
                            words[0],
                            address,
                            browser
                                .whyUnreached(event.url())
                                .map(masker::text)
                                .filter(any -> last.contains("SOCKS"))
                                .orElse(last.replace("SOCKS_", "")))));
          }
        }
      }
    }
    return Stream.of(
            first(tabs, "new tabs", Tool.BROWSER_TABS),
            first(errors, "script errors", Tool.BROWSER_CONSOLE_MESSAGES),
            first(requests, "failed requests", Tool.BROWSER_NETWORK_REQUESTS))
        .flatMap(lines -> lines)
        .toList();
  }

  /** The writes of an action that were answered. One that failed has a note of its own. */
  static List<String> writes(PageReport seen, Masker masker) {
    List<String> all =
        seen.events().stream()
            .filter(event -> event.kind().equals("write"))
            .map(
                event -> {
                  String[] words = valueOf(event, masker).split(" ", 2);
                  return "Sent: %s %s got %s."
                      .formatted(words[0], addressOf(event, masker), words[words.length - 1]);
                })
            .distinct()
            .toList();
    return Stream.concat(
            all.stream().limit(MAX_OF_A_KIND),
            Stream.of("Further writes were sent too.").filter(any -> all.size() > MAX_OF_A_KIND))
        .toList();
  }

  private static String valueOf(PageReport.Event event, Masker masker) {
    return Text.oneLine(
        event.value().map(masker::text).orElse("").lines().findFirst().orElse(""), MAX_TEXT);
  }

  private static String addressOf(PageReport.Event event, Masker masker) {
    return Text.oneLine(masker.text(event.url().address().orElse(event.url())), MAX_TEXT);
  }

  private static Stream<CodedMessage> first(List<CodedMessage> all, String kind, Tool listing) {
    List<CodedMessage> lines = all.stream().distinct().toList();
    return Stream.concat(
        lines.stream().limit(MAX_OF_A_KIND),
        Stream.of(CodedMessage.Code.MORE_IN_TOOL.with(lines.size() - MAX_OF_A_KIND, kind, listing))
            .filter(any -> lines.size() > MAX_OF_A_KIND));
  }
}
