package securebrowser.gate.tools;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import securebrowser.gate.browser.BrowserPlan;
import securebrowser.gate.mask.Masker;
import securebrowser.gate.mask.PageText;
import securebrowser.gate.traffic.CallTraffic;
import securebrowser.mcp.ToolCall;

/**
 * A call as the audit trail has it: where it was and what it was aimed at, with no typed value and
 * no query.
 *
 * @param ended the page that it ended on
 */
record CallFacts(
    ToolCall request, CallTraffic action, Optional<PageText> ended, Optional<BrowserPlan> plan) {
  Map<String, String> masked(Instant began, Masker masker) {
    Optional<PageText> asked =
        Optional.ofNullable(request.arguments().get("url"))
            .map(url -> PageText.of(url.asText().strip()));
    Optional<PageText> from = action.page().filter(any -> asked.isEmpty());
    Optional<PageText> at = ended.or(() -> from);
    Map<String, String> facts = new LinkedHashMap<>(Map.of("tool", request.name()));
    BiConsumer<String, Optional<PageText>> put =
        (key, text) -> text.ifPresent(it -> facts.put(key, masker.text(it)));
    // The schema has limited these two to fixed words.
    for (String argument : List.of("action", "what")) {
      Optional.ofNullable(request.arguments().get(argument))
          .ifPresent(word -> facts.put("action", word.asText()));
    }
    if (request.name().equals("secure_fill")) {
      put.accept("secret", Optional.of(PageText.of(request.arguments().path("name").asText())));
    }
    Stream.of(asked, from, at)
        .flatMap(url -> plan.flatMap(known -> url.flatMap(known::siteNameAt)).stream())
        .findFirst()
        .ifPresent(site -> facts.put("site", site.value()));
    put.accept("origin", at.flatMap(PageText::origin));
    put.accept("path", at.flatMap(PageText::path));
    put.accept("asked", asked.flatMap(PageText::address));
    put.accept("from", from.flatMap(PageText::address));
    facts.remove("from", facts.get("origin") + facts.get("path"));
    action.controlFacts().forEach((key, text) -> put.accept(key, Optional.of(text)));
    facts.put("began", began.toString());
    return facts;
  }
}
