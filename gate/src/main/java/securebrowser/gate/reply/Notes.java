package securebrowser.gate.reply;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import securebrowser.config.Urls;
import securebrowser.gate.browser.BrowserPlan;
import securebrowser.gate.browser.PageReport;
import securebrowser.gate.browser.RunningBrowser;
import securebrowser.gate.mask.Masker;
import securebrowser.gate.mask.PageText;
import securebrowser.mcp.table.CodedMessage;
import securebrowser.relay.NetworkPolicy;

/** What the client should know of a call besides its result. */
public final class Notes {
  private static final int MAX_REFUSALS = 10;

  private Notes() {}

  /** The connections that the relay refused, which a page sees only as failures. */
  public static List<String> refusals(PageReport seen, RunningBrowser browser, Masker masker) {
    NetworkPolicy policy = browser.plan().network();
    Stream<PageText> byProfile =
        seen.events().stream()
            .filter(event -> event.kind().matches("failed|socket"))
            .flatMap(
                event ->
                    Urls.originOf(event.url().unmasked().replaceFirst("^ws", "http"))
                        .flatMap(origin -> policy.refusal(origin, event.kind().equals("socket")))
                        .stream())
            .map(PageText::of);
    return Stream.concat(byProfile, browser.takeLocalRefusals().stream())
        .map(masker::text)
        .distinct()
        .limit(MAX_REFUSALS)
        .toList();
  }

  /** For a reply that lists a log, of which only the newest entries are kept. */
  public static Optional<String> dropped(long count, String entries) {
    return count == 0
        ? Optional.empty()
        : Optional.of(
            "Only a tab's newest %s are kept; %s older ones were dropped."
                .formatted(entries, count));
  }

  public static void about(PageReport seen, BrowserPlan plan, Reply reply) {
    ActionFaults.in(seen, reply.masker()).forEach(reply::note);
    if (seen.crashed()) {
      reply.note(CodedMessage.Code.CRASHED_TAB.with());
    }
    if (seen.crashedTabs() > (seen.crashed() ? 1 : 0)) {
      reply.note(
          "Tabs that crashed or hung since the last reply: "
              + seen.crashedTabs()
              + ". Each lost its page, and kept its index.");
    }
    if (seen.events().stream().anyMatch(event -> event.kind().equals("flood"))) {
      reply.note(
          "A page or a worker had thousands of requests or hundreds of megabytes waiting at once, so it was ended as if it had crashed.");
    }
    if (seen.stopped()) {
      reply.note(
          "The tab did not finish in time, so its loading was stopped. The site may have acted on what it had been sent.");
    }
    if (!seen.settled()) {
      reply.note(CodedMessage.Code.STILL_WORKING.with());
    }
    if (seen.closedTabs() > 0) {
      reply.note(
          (seen.closedTabs() == 1 ? "A new tab was" : seen.closedTabs() + " new tabs were")
              + " closed: max_tabs allows "
              + plan.profile().browser().maxTabs()
              + ". Close one first.");
    }
    if (seen.downloads().running() > 0) {
      reply.note(CodedMessage.Code.DOWNLOAD_RUNNING.with());
    }
  }
}
