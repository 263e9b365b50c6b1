package securebrowser.gate.tools;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import securebrowser.common.Text;
import securebrowser.common.json.Json;
import securebrowser.gate.mask.Masker;
import securebrowser.gate.mask.Span;
import securebrowser.gate.policy.ToolError;
import securebrowser.gate.reply.Reply;

/** The request log. Credential headers are blanked by name, whatever their value. */
final class NetworkTools {
  private static final Pattern SECRET_HEADER =
      Pattern.compile(
          "(?i)cookie|auth(?!ority)|token|secret|key|session|signature|credential|passw|csrf|xsrf|jwt|bearer|sec-websocket-protocol");
  private static final Pattern PLAIN_HEADER =
      Pattern.compile(
          "accept.*|content-.*|if-.*|sec-(ch|fetch)-.*|cache-control|origin|pragma|range|referer|upgrade-insecure-requests|user-agent|x-requested-with");
  private static final Pattern PASSWORD_FIELD =
      Pattern.compile(
          "(?i)((?:passw(?:or)?d|secret)\\w{0,20}(?:=|\": ?\"))(?!\\[masked)[^&\"\\s]+");
  private static final int MAX_BODY_BYTES = 32 << 20;

  private NetworkTools() {}

  static Reply list(Call call) {
    Search search = new Search(call.arguments.get("filter").asString(""));
    List<Json> requests = call.ask("requests", Json.object()).items();
    Reply reply = call.finish();
    List<Json> shown =
        requests.stream()
            .filter(request -> call.arguments.get("static").isTrue() || !isAsset(request))
            .toList();
    String lines =
        search.run(
            filter ->
                shown.stream()
                    .filter(
                        request -> filter.test(reply.masker().text(request.get("url").asString())))
                    .map(request -> line(request, reply.masker()))
                    .collect(joining("\n")));
    if (shown.size() < requests.size()) {
      reply.note(
          (requests.size() - shown.size())
              + " static requests are not shown; ask with static: true.");
    }
    return reply
        .text(lines.isEmpty() ? "No requests." : lines)
        .savedAs(call.arguments.get("filename"));
  }

  /** Every request of the tab that is no asset, as data. */
  static Reply all(Call call) {
    List<Json> requests = call.ask("requests", Json.object()).items();
    return call.finish()
        .value(
            Json.array(
                requests.stream()
                    .filter(
                        request ->
                            request
                                .get("type")
                                .asString()
                                .matches("document|xhr|fetch|eventsource|ping"))
                    .toList()));
  }

  static Reply one(Call call) {
    String part = call.arguments.get("part").asString("");
    Json request =
        call.ask(
            "request",
            Json.object()
                .put("index", call.arguments.get("index"))
                .put("withBody", part.equals("response-body")));
    if (!request.isPresent()) {
      throw new ToolError(
          ToolError.Code.NOT_FOUND,
          "no request has that number; list them with browser_network_requests");
    }
    Reply reply = call.finish();
    if (!call.seen().json().get("frames").get(0).isPresent()) {
      throw new ToolError(
          ToolError.Code.DIALOG_OPEN,
          "a dialog keeps the page's storage from being checked for secrets; answer it first");
    }
    // A login that script holds can travel under any name, so then only standard headers are shown.
    Optional<Masker> strict = call.context.session().requestMasker();
    String sent =
        headers(
            request.get("requestHeaders"),
            name -> strict.isPresent() && !PLAIN_HEADER.matcher(name).matches());
    String received = headers(request.get("responseHeaders"), name -> false);
    Json body = request.get("responseBody");
    if (body.isPresent() && !request.get("textual").isTrue()) {
      Transfers.deliver(
          call,
          body.put("name", call.arguments.get("filename").asString("response.bin")),
          reply,
          0);
      return reply;
    }
    return reply
        .text(
            switch (part) {
              case "request-headers" -> sent;
              case "response-headers" -> received;
              case "request-body" ->
                  PASSWORD_FIELD
                      .matcher(
                          strict
                              .orElse(reply.masker())
                              .text(reply.masker().text(request.get("requestBody").asString(""))))
                      .replaceAll("$1" + Span.Kind.PASSWORD.mask());
              case "response-body" ->
                  body.isPresent() ? Transfers.text(call, body, MAX_BODY_BYTES) : "";
              default ->
                  line(request, reply.masker())
                      + "\n\nRequest headers\n"
                      + sent
                      + "\n\nResponse headers\n"
                      + received
                      + "\n\nAsk with part request-body or response-body for a body.";
            })
        .savedAs(call.arguments.get("filename"));
  }

  private static boolean isAsset(Json request) {
    return !request.get("type").asString().matches("xhr|fetch")
        && request.get("method").asString().equals("GET")
        && !request.has("failure")
        && request.get("status").asLong(400) < 400;
  }

  private static String line(Json request, Masker masker) {
    String outcome =
        request.has("status")
            ? " => [" + request.get("status") + "] " + request.get("statusText").asString("")
            : request.has("failure") ? " => [FAILED] " + request.get("failure").asString() : "";
    return request.get("index")
        + ". ["
        + request.get("method").asString()
        + "] "
        + Text.oneLine(masker.text(request.get("url").asString()), 2000)
        + outcome;
  }

  private static String headers(Json headers, Predicate<String> alsoBlank) {
    return headers.members().entrySet().stream()
        .map(
            header ->
                header.getKey()
                    + ": "
                    + (SECRET_HEADER.matcher(header.getKey()).find()
                            || alsoBlank.test(header.getKey())
                        ? "[masked: credential header]"
                        : header.getValue().asString("")))
        .collect(joining("\n"));
  }
}
