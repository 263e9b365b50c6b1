package securebrowser.gate.tools;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import securebrowser.common.Records;
import securebrowser.gate.browser.Answer;
import securebrowser.gate.browser.Driver;
import securebrowser.gate.browser.DriverFile;
import securebrowser.gate.mask.Masker;
import securebrowser.gate.mask.PageText;
import securebrowser.gate.mask.PageValue;
import securebrowser.gate.mask.Span;
import securebrowser.gate.policy.CheckedArguments;
import securebrowser.gate.policy.ToolError;
import securebrowser.gate.reply.Notes;
import securebrowser.gate.reply.Reply;
import securebrowser.mcp.table.CodedMessage;

/** The request log. Credential headers are blanked by name, whatever their value. */
final class NetworkTools {
  private static final Pattern SECRET_HEADER =
      Pattern.compile(
          "(?i)cookie|auth(?!ority)|token|secret|key|session|signature|credential|passw|csrf|xsrf|jwt|bearer|sec-websocket-protocol");
  private static final Pattern PLAIN_HEADER =
      Pattern.compile(
          "\\A(accept.*|content-.*|if-.*|sec-(ch|fetch)-.*|cache-control|origin|pragma|range|referer|upgrade-insecure-requests|user-agent|x-requested-with)\\z");
  private static final Pattern PASSWORD_FIELD =
      Pattern.compile(
          "(?i)((?:passw(?:or)?d|secret)\\w{0,20}(?:=|\": ?\"))(?!\\[masked)[^&\"\\s]+");
  private static final int MAX_BODY_BYTES = 32 << 20;

  private record Listing(@JsonProperty("static") boolean withAssets, Optional<String> filter) {}

  private record One(long index, Optional<String> part) {}

  private record Lookup(long index, boolean withBody) {}

  private NetworkTools() {}

  static Reply list(Call call, CheckedArguments arguments) {
    Listing listing = arguments.as(Listing.class);
    Search search = new Search(listing.filter().orElse(""));
    List<LoggedRequest> requests = log(call);
    Reply reply = finishListing(call);
    List<LoggedRequest> shown =
        requests.stream().filter(request -> listing.withAssets() || !request.isAsset()).toList();
    Predicate<String> filter = search.start(call.cancelled());
    String lines =
        shown.stream()
            .filter(request -> filter.test(reply.masker().text(request.url())))
            .map(request -> request.line(reply.masker()))
            .collect(joining("\n"));
    if (shown.size() < requests.size()) {
      reply.note(
          (requests.size() - shown.size())
              + " static requests are not shown; ask with static: true.");
    }
    return reply.text(lines.isEmpty() ? "No requests." : lines).savedAs(arguments.output());
  }

  /** Every request of the tab that is no asset, as data. */
  static Reply all(Call call) {
    List<LoggedRequest> requests =
        log(call).stream()
            .filter(request -> request.type().matches("document|xhr|fetch|eventsource|ping"))
            .toList();
    return finishListing(call).value(PageValue.of(Records.tree(requests)));
  }

  static Reply one(Call call, CheckedArguments arguments) {
    One wanted = arguments.as(One.class);
    String part = wanted.part().orElse("");
    Answer found =
        call.ask("request", new Lookup(wanted.index(), part.equals("response-body")))
            .ifGiven()
            .orElseThrow(
                () ->
                    new ToolError(
                        ToolError.Code.NOT_FOUND, CodedMessage.Code.UNKNOWN_REQUEST.with()));
    LoggedRequest request = found.as(LoggedRequest.class);
    LoggedRequest.Details details = found.as(LoggedRequest.Details.class);
    Reply reply = call.finish();
    if (call.seen().mainFrame().isEmpty()) {
      throw new ToolError(
          ToolError.Code.DIALOG_OPEN,
          "a dialog keeps the page's storage from being checked for secrets; answer it first");
    }
    if (details.partial()) {
      reply.note("The response has not ended. This is what the page has received of it so far.");
    }
    Optional<DriverFile> body = details.responseBody();
    if (body.isPresent() && !request.textual()) {
      PageText name = PageText.of(arguments.output().orElse("response.bin"));
      Transfers.deliver(call, new DriverFile(body.get().id(), name), reply, 0);
      return reply;
    }
    // A login that script holds can travel under any name, so then only standard headers are shown.
    Optional<Masker> strict = call.context.browser().requestMasker(call.browser().plan());
    call.context.browser().takeNotes().forEach(reply::note);
    Masker masker = reply.masker();
    PageText sent = headers(details.requestHeaders(), strict.isPresent());
    PageText received = headers(details.responseHeaders(), false);
    String text =
        switch (part) {
          case "request-headers" -> masker.text(sent);
          case "response-headers" -> masker.text(received);
          case "request-body" ->
              PASSWORD_FIELD
                  .matcher(details.requestBody().map(strict.orElse(masker)::text).orElse(""))
                  .replaceAll("$1" + Span.Kind.PASSWORD.mask());
          case "response-body" ->
              body.map(file -> masker.text(Transfers.text(call, file, MAX_BODY_BYTES))).orElse("");
          default ->
              request.line(masker)
                  + "\n\nRequest headers\n"
                  + masker.text(sent)
                  + "\n\nResponse headers\n"
                  + masker.text(received)
                  + "\n\nAsk with part request-body or response-body for a body.";
        };
    return reply.text(text).savedAs(arguments.output());
  }

  private static Reply finishListing(Call call) {
    Reply reply = call.finish();
    Notes.dropped(call.seen().dropped().requests(), "requests").ifPresent(reply::note);
    return reply;
  }

  private static List<LoggedRequest> log(Call call) {
    return call.ask("requests", Driver.NOTHING).listOf(LoggedRequest.class);
  }

  private static PageText headers(Map<PageText, PageText> headers, boolean onlyPlain) {
    Predicate<PageText> secret =
        name -> name.has(SECRET_HEADER) || (onlyPlain && !name.has(PLAIN_HEADER));
    List<PageText> lines = new ArrayList<>();
    headers.forEach(
        (name, value) ->
            lines.add(
                PageText.format(
                    "%s: %s", name, secret.test(name) ? "[masked: credential header]" : value)));
    return PageText.lines(lines);
  }
}
