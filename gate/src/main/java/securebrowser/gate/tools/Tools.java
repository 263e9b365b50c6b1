package securebrowser.gate.tools;

import java.util.List;
import java.util.Map;
import securebrowser.common.Failure;
import securebrowser.common.json.Json;
import securebrowser.gate.exchange.Exchange;
import securebrowser.gate.policy.ToolError;
import securebrowser.gate.policy.WebUrl;
import securebrowser.gate.reply.Reply;

/**
 * Sends each tool its way. Most are the official ones, with their URLs, paths and script replaced.
 */
final class Tools {
  private static final Map<String, List<String>> NEEDS =
      Map.ofEntries(
          Map.entry(
              "target",
              List.of(
                  "focus",
                  "check",
                  "uncheck",
                  "tap",
                  "type",
                  "press",
                  "scroll_into_view",
                  "set_files",
                  "wait_element",
                  "value",
                  "attribute",
                  "state",
                  "count")),
          Map.entry("text", List.of("type", "press", "wait_url")),
          Map.entry("paths", List.of("set_files")),
          Map.entry("name", List.of("attribute")),
          Map.entry("fields", List.of("map")));

  private Tools() {}

  static Reply run(Call call) {
    return switch (call.rule.name()) {
      case "secure_sites" -> SiteTools.sites(call);
      case "secure_login" -> SiteTools.login(call);
      case "secure_act" -> act(call);
      case "secure_read" -> read(call);
      case "secure_capture" -> Captures.value(call);
      case "browser_take_screenshot", "browser_pdf_save" -> Captures.picture(call);
      case "browser_snapshot" -> SnapshotTools.snapshot(call);
      case "browser_find" -> SnapshotTools.find(call);
      case "browser_network_requests" -> NetworkTools.list(call);
      case "browser_network_request" -> NetworkTools.one(call);
      case "browser_evaluate" -> evaluate(call);
      case "browser_close" -> close(call);
      default -> official(call);
    };
  }

  private static Reply official(Call call) {
    Json args = call.arguments.copy().remove("filename");
    if (args.has("url")) {
      args.put("url", allowedUrl(call));
    }
    if (args.has("paths")) {
      args.put("paths", Transfers.upload(call, args.get("paths").asStrings()));
    }
    Json filename = call.arguments.get("filename");
    if (call.rule.name().equals("browser_set_storage_state")) {
      args.put("filename", Transfers.upload(call, List.of(filename.asString())).get(0));
    } else if (call.rule.name().equals("browser_start_video") && filename.isPresent()) {
      args.put("filename", Exchange.baseName(filename.asString()));
    }
    Json result = call.upstream(args);
    Reply reply = call.finish().text(String.join("\n", result.get("texts").asStrings()));
    result.get("files").items().forEach(file -> Transfers.deliver(call, file, reply, 0));
    return args.has("filename") ? reply : reply.savedAs(filename);
  }

  private static String allowedUrl(Call call) {
    WebUrl url = new WebUrl(call.arguments.get("url").asString());
    if (url.origin().isPresent()) {
      call.server();
      call.context
          .session()
          .setup()
          .network()
          .refusal(url.origin().get(), false)
          .ifPresent(
              refusal -> {
                throw new ToolError(ToolError.Code.REFUSED, refusal);
              });
    }
    return url.text();
  }

  private static Reply evaluate(Call call) {
    call.server(); // The guard must be that of the browser which will run the script.
    String guarded =
        call.context.session().scriptGuard().wrap(call.arguments.get("function").asString());
    Json result;
    try {
      result = call.upstream(call.arguments.copy().remove("filename").put("function", guarded));
    } catch (ToolError e) {
      throw e.code() == ToolError.Code.FAILED
          ? new ToolError(ToolError.Code.SCRIPT_ERROR, Failure.describe(e))
          : e;
    }
    return call.finish()
        .text(result.get("texts").get(0).asString("undefined"))
        .savedAs(call.arguments.get("filename"));
  }

  private static Reply act(Call call) {
    Json args = withNeeds(call, "action");
    if (args.has("paths")) {
      args.put("paths", Transfers.upload(call, args.get("paths").asStrings()));
    }
    call.ask("act", args);
    return call.finish();
  }

  private static Reply read(Call call) {
    String what = call.arguments.get("what").asString();
    if (what.equals("requests")) {
      return NetworkTools.all(call);
    }
    Json value =
        switch (what) {
          case "page" -> Json.MISSING;
          case "tabs" -> call.ask("watch.tabs", Json.object());
          default -> call.ask("read", withNeeds(call, "what"));
        };
    Reply reply = call.finish();
    boolean field =
        what.equals("value") || call.arguments.get("name").asString("").equalsIgnoreCase("value");
    return what.equals("page")
        ? reply
        : reply.value(
            field && value.is(Json.Type.STRING)
                ? Json.of(reply.masker().fieldValue(value.asString()))
                : value.isPresent() ? value : Json.NULL);
  }

  private static Json withNeeds(Call call, String key) {
    String function = call.arguments.get(key).asString();
    NEEDS.forEach(
        (argument, functions) -> {
          if (functions.contains(function) && !call.arguments.has(argument)) {
            throw new ToolError(
                ToolError.Code.BAD_ARGUMENT, function + " needs the argument " + argument);
          }
        });
    return call.arguments.copy();
  }

  private static Reply close(Call call) {
    call.context.session().close();
    call.context.session().forgetTabs();
    return call.reply()
        .text("The browser is closed. The next call opens a new one, still signed in.");
  }
}
