package securebrowser.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import securebrowser.common.Failure;
import securebrowser.common.Resources;
import securebrowser.common.json.Json;
import securebrowser.mcp.Protocol;
import securebrowser.mcp.RpcRequest;
import securebrowser.mcp.RpcError;
import securebrowser.mcp.ToolCall;
import securebrowser.mcp.ToolHost;
import securebrowser.gate.mask.KnownSecrets;
import securebrowser.gate.policy.Catalog;
import securebrowser.gate.policy.Schema;
import securebrowser.gate.policy.ToolError;
import securebrowser.gate.policy.WebUrl;

/**
 * The Jazzer target of setup/fuzz.sh: a client's bytes, through framing, schema, URL rule and
 * masker.
 */
public final class GateInputFuzzer {
  private static final Json SCHEMA =
      Json.parse(Resources.text(Catalog.class, "own-tools.json")).get(1).get("inputSchema");
  private static final String CANARY = "c4N4ry-9f3K2";

  private GateInputFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    Optional<RpcRequest> request;
    try {
      request = RpcRequest.parse(input);
    } catch (RpcError refused) {
      return;
    }
    request
        .filter(found -> !found.isNotification())
        .ifPresent(
            found -> {
              Json reply = Protocol.answer(found, new Host(), new CompletableFuture<>());
              if (reply.get("error").get("code").asLong(0) == RpcError.INTERNAL
                  || !Json.parse(reply.toString().getBytes(UTF_8)).get("id").equals(found.id())) {
                throw new AssertionError(
                    "an unexpected exception, or a reply that is not the request's");
              }
            });
  }

  private static final class Host implements ToolHost {
    @Override
    public Json tools() {
      return Json.array();
    }

    @Override
    public Json call(ToolCall call) {
      try {
        String text = Schema.rebuild(SCHEMA, call.arguments(), "tool").get("text").asString("");
        KnownSecrets secrets = new KnownSecrets();
        secrets.learn("sid", Json.of(CANARY), true);
        secrets.learn("sid", Json.of(text), true);
        if (secrets.masker().text(text + CANARY + text).contains(CANARY)
            || !new WebUrl(text).text().matches("(?is)https?://.*|about:blank")) {
          throw new AssertionError("a canary or another scheme got through");
        }
        return ToolCall.textResult(text, false);
      } catch (ToolError refused) {
        return ToolCall.textResult(Failure.describe(refused), true);
      }
    }
  }
}
