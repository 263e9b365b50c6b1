package securebrowser.gate.tools;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import securebrowser.common.Origin;
import securebrowser.common.Text;
import securebrowser.config.Urls;
import securebrowser.config.json.Trees;
import securebrowser.gate.browser.DriverFile;
import securebrowser.gate.browser.ReportOptions;
import securebrowser.gate.exchange.Exchange;
import securebrowser.gate.mask.Masker;
import securebrowser.gate.mask.PageText;
import securebrowser.gate.mask.ResponseTokens;
import securebrowser.gate.policy.CheckedArguments;
import securebrowser.gate.policy.ToolError;
import securebrowser.gate.reply.Reply;
import securebrowser.gate.traffic.AgentInput;

/**
 * {@code secure_request}. The driver's send.js adds the login, and the request then meets the
 * checkpoint like any other. This class judges where it goes, and masks its answer.
 */
final class RequestTool {
  private static final int MAX_BYTES = 256 << 20;
  private static final int MAX_TEXT_BYTES = 32 << 20;
  private static final int MAX_HEADER = 8000;
  private static final Pattern NEXT =
      Pattern.compile("(?i)<([^<>]*+)>[^<]*?;\\s*rel=(\"([\\w ]* )?)?next\\b");
  private static final Pattern SIGN_IN = Pattern.compile("(?i)log.?[io]n|sign.?in|auth|sso");

  /**
   * The parameters of the driver's {@code send}.
   *
   * @param maxBytes the limit on the answer's body
   * @param httpLogin whether the browser may have a password with which to answer a challenge
   */
  private record Send(DirectRequest request, long maxBytes, boolean httpLogin) {}

  /**
   * The result of the driver's {@code send}.
   *
   * @param from the origin that it was sent from
   * @param credentials the values of the headers that were added
   */
  private record Sent(
      PageText from,
      List<PageText> credentials,
      Optional<Response> response,
      Optional<PageText> failure) {}

  private record Response(
      int status,
      Optional<PageText> type,
      Optional<PageText> link,
      Optional<PageText> location,
      Optional<DriverFile> body) {}

  private final Call call;
  private final DirectRequest request;
  private final PageText url;

  private RequestTool(Call call, DirectRequest request) {
    this.call = call;
    this.request = request;
    this.url = PageText.of(request.url());
  }

  /** Comes before any other check, so that no person is asked about a request that is wrong. */
  static void prepare(Call call) {
    ObjectNode arguments = call.request.arguments();
    String written = arguments.path("url").asText().strip();
    if (written.startsWith("/")) {
      PageText origin =
          call.context
              .browser()
              .page()
              .flatMap(PageText::origin)
              .orElseThrow(
                  () ->
                      new ToolError(
                          ToolError.Code.BAD_ARGUMENT,
                          "a path alone means the current page's origin, and no page is open; give the whole URL"));
      arguments.put("url", call.context.browser().masker().text(origin) + written);
    }
    DirectRequest.of(arguments);
  }

  static Reply run(Call call, CheckedArguments arguments) {
    RequestTool tool = new RequestTool(call, DirectRequest.of(arguments.values()));
    // No page loads, so a failure has none to stop.
    call.navigates = false;
    Sent sent = tool.send(arguments.values());
    // The answer may have set a cookie, which the masks learn from this look.
    Reply reply = call.look(ReportOptions.GLANCE);
    Response response = sent.response().orElseThrow(() -> tool.failure(sent));
    reply.renew(reply.masker().withCredentials(sent.credentials()));
    tool.adviceOn(response, sent).ifPresent(reply::note);
    return tool.answer(response, arguments.output(), reply);
  }

  private Sent send(ObjectNode arguments) {
    Origin origin = Urls.originOf(request.url()).orElseThrow();
    if (!request.isOnlyAnAddress()) {
      // Its address may be a link that a page has shown, but the rest is the agent's.
      new AgentInput(call.context.browser().traffic(), call.browser().checkpoint())
          .input(origin.toString(), arguments);
    }
    call.browser().checkpoint().show(origin);
    boolean httpLogin =
        call.browser().plan().sites().stream()
            .anyMatch(site -> site.httpAuth() && site.origin().equals(origin));
    Sent sent =
        call.ask("send", new Send(request, MAX_BYTES, httpLogin))
            .ifGiven()
            .orElseThrow(() -> ToolError.withheld("the page opened a dialog meanwhile"))
            .as(Sent.class);
    call.browser().checkpoint().show(sent.from());
    return sent;
  }

  private Reply answer(Response response, Optional<String> filename, Reply reply) {
    ObjectNode result = Trees.object().put("status", response.status());
    Masker masker = reply.masker();
    Optional<String> type = response.type().map(it -> Text.oneLine(masker.text(it), MAX_HEADER));
    type.ifPresent(it -> result.put("type", it));
    response
        .link()
        .map(links -> NEXT.matcher(Text.oneLine(masker.text(links), MAX_HEADER)))
        .filter(Matcher::find)
        .ifPresent(next -> result.put("next", next.group(1)));
    response
        .location()
        .ifPresent(it -> result.put("location", Text.oneLine(masker.text(it), MAX_HEADER)));
    StringBuilder lines = new StringBuilder();
    result.forEachEntry((name, value) -> lines.append(name + ": " + value.asText() + "\n"));
    // An error's page must not pass for the file that was wanted.
    Optional<String> saveAs = filename.filter(any -> response.status() < 300);
    Optional<String> body =
        response.body().flatMap(file -> showOrSave(file, type.orElse(""), saveAs, reply));
    body.ifPresent(it -> result.put("body", it));
    String shown = body.filter(it -> !it.isEmpty() && !call.isStructured()).orElse("");
    return reply
        .value(result)
        .text(shown.isEmpty() ? lines.toString().strip() : lines + "\n" + shown);
  }

  /** Returns the masked text, unless the body has gone to a file. */
  private Optional<String> showOrSave(
      DriverFile file, String type, Optional<String> saveAs, Reply reply) {
    if (!BodyText.isText(Transfers.start(call, file), type)) {
      PageText name = PageText.of(saveAs.orElse("response.bin"));
      Transfers.deliver(call, new DriverFile(file.id(), name), reply, 0);
      return Optional.empty();
    }
    BodyText body = new BodyText(Transfers.bytes(call, file, MAX_TEXT_BYTES), type);
    String masked = reply.masker().with(new ResponseTokens(url, body.text)).text(body.text);
    saveAs.ifPresent(
        name -> reply.file(PageText.of(name), Exchange.Content.of(body.toSave(masked))));
    return Optional.of(masked).filter(any -> saveAs.isEmpty());
  }

  private Optional<String> adviceOn(Response response, Sent sent) {
    int status = response.status();
    boolean redirects = status / 100 == 3 && response.location().isPresent();
    boolean toSignIn = redirects && response.location().filter(to -> to.has(SIGN_IN)).isPresent();
    if (call.browser().plan().siteNameAt(sent.from()).isPresent()) {
      if (status == 401 || toSignIn) {
        return Optional.of(
            "The site wants a sign-in: the login may have expired, or this address may not take it. Opening one of the site's pages renews a login and its headers; then repeat the request.");
      }
      if (List.of(400, 403, 419, 422).contains(status)
          && sent.credentials().isEmpty()
          && !request.method().equals("GET")) {
        return Optional.of(
            "Only cookies were sent, since no page of this session has sent that origin an Authorization or anti-forgery header. If the site wants one, first do something on its page that saves a change.");
      }
    }
    return Optional.of("A redirect is not followed; request its location if you want it.")
        .filter(any -> redirects);
  }

  private ToolError failure(Sent sent) {
    PageText cause = sent.failure().orElse(PageText.EMPTY);
    if (cause.is("timeout")) {
      return new ToolError(
          ToolError.Code.TIMEOUT,
          "the answer did not end within %d seconds (navigation_timeout_seconds), and the request may have run; ask for less at a time"
              .formatted(call.profile.browser().navigationTimeout().toSeconds()));
    }
    if (cause.is("broken off")) {
      return new ToolError(
          ToolError.Code.NAVIGATION,
          "the request has run, but its answer broke off; check the server before you repeat a write");
    }
    if (cause.is("too large")) {
      return new ToolError(
          ToolError.Code.FILE,
          "the request has run, but its answer is larger than the limit of %d MiB"
              .formatted(MAX_BYTES >> 20));
    }
    // What failed may be Chromium's second try, after a connection that had carried the request.
    return new ToolError(
        ToolError.Code.NAVIGATION,
        call.browser()
            .whyUnreached(url)
            .map(
                why ->
                    PageText.format(
                        "the server cannot be reached (%s); check the address, and that it is running. If it has only just gone down, the request may have run",
                        why))
            .orElse(
                PageText.format(
                    "the request got no whole answer (%s), and may have run; check the address and %s",
                    cause,
                    url.origin().filter(sent.from()::isSamePage).isPresent()
                        ? "the server"
                        : PageText.format("whether its CORS policy admits %s", sent.from()))));
  }
}
