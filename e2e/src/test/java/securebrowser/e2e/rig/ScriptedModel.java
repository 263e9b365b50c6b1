package securebrowser.e2e.rig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import securebrowser.common.Threads;
import securebrowser.config.json.Trees;

/**
 * A model on loopback that makes given tool calls, one at a time, and then ends its turn. It speaks
 * the streaming interfaces that Claude Code, Codex and Gemini use.
 */
public final class ScriptedModel implements AutoCloseable {
  public static final String LAST_WORDS = "The script is over.";

  /** A tool as its client names it; Codex's {@code namespace} goes before a dot. */
  public record Call(String tool, JsonNode arguments) {
    /** The arguments are JSON in single quotes. */
    public Call(String tool, String arguments) {
      this(tool, json(arguments));
    }
  }

  /** What a program asked of the proxy, which passes nothing on. */
  public final List<String> strayRequests = new CopyOnWriteArrayList<>();

  private final App server = new App("127.0.0.1");
  private final ServerSocket proxy;
  private volatile List<Call> script = List.of();
  private volatile List<String> results = List.of();
  private volatile String prompt = "";

  public ScriptedModel() {
    try {
      proxy = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Threads.start("no-proxy", this::turnAway);
    serve(
        "/v1/messages",
        request -> having(request.path("messages").findParents("type"), "tool_result", "content"),
        ScriptedModel::claude);
    serve(
        "/v1/responses",
        request ->
            having(request.path("input").findParents("type"), "function_call_output", "output"),
        ScriptedModel::codex);
    serve(
        "/v1beta/models/scripted:streamGenerateContent",
        request -> request.path("contents").findValues("functionResponse"),
        ScriptedModel::gemini);
  }

  public String url() {
    return server.origin();
  }

  /** A shell line that sends whatever is not for loopback to our proxy. */
  public String confinement() {
    return "for v in http_proxy https_proxy all_proxy; do export {$v,${v^^}}=http://127.0.0.1:"
        + proxy.getLocalPort()
        + "; done; export {no_proxy,NO_PROXY}=127.0.0.1; ";
  }

  public void willCall(List<Call> calls) {
    script = calls;
    results = List.of();
  }

  /** What the model was told of each call. */
  public List<String> results() {
    return results;
  }

  /** The whole first request of the turn, with its instructions and tools. */
  public String prompt() {
    return prompt;
  }

  @Override
  public void close() throws IOException {
    server.close();
    proxy.close();
  }

  private void serve(
      String path,
      Function<JsonNode, List<JsonNode>> resultsIn,
      BiFunction<Optional<Call>, String, Stream<JsonNode>> events) {
    server.on(
        path,
        visit -> {
          JsonNode request = Trees.parse(visit.body());
          List<JsonNode> done = resultsIn.apply(request);
          // A request without tools is a chore of the client's, such as finding a title.
          boolean ofTurn = !request.path("tools").isEmpty();
          if (ofTurn) {
            results = done.stream().map(JsonNode::toString).toList();
            prompt = done.isEmpty() ? visit.body() : prompt;
          }
          Optional<Call> next =
              script.stream().skip(done.size()).findFirst().filter(call -> ofTurn);
          String stream =
              events
                  .apply(next, "call_" + done.size())
                  .map(ScriptedModel::frame)
                  .collect(joining());
          visit.with("Content-Type", "text/event-stream").send(200, stream.getBytes(UTF_8));
        });
  }

  private static Stream<JsonNode> claude(Optional<Call> call, String id) {
    return Stream.of(
        json(
            "{'type': 'message_start', 'message': {'id': 'm_%s', 'type': 'message', 'role': 'assistant', 'model': 'scripted', 'content': [], 'usage': {'input_tokens': 1, 'output_tokens': 1}}}"
                .formatted(id)),
        json("{'type': 'content_block_start', 'index': 0}")
            .set(
                "content_block",
                call.map(
                        made ->
                            json("{'type': 'tool_use', 'input': {}}")
                                .put("id", id)
                                .put("name", made.tool()))
                    .orElse(json("{'type': 'text', 'text': ''}"))),
        json("{'type': 'content_block_delta', 'index': 0}")
            .set(
                "delta",
                call.map(
                        made ->
                            json("{'type': 'input_json_delta'}")
                                .put("partial_json", made.arguments().toString()))
                    .orElse(json("{'type': 'text_delta'}").put("text", LAST_WORDS))),
        json("{'type': 'content_block_stop', 'index': 0}"),
        json(
            "{'type': 'message_delta', 'delta': {'stop_reason': '%s'}, 'usage': {'output_tokens': 1}}"
                .formatted(call.isPresent() ? "tool_use" : "end_turn")),
        json("{'type': 'message_stop'}"));
  }

  private static Stream<JsonNode> codex(Optional<Call> call, String id) {
    ObjectNode item =
        json(
            "{'type': 'message', 'role': 'assistant', 'content': [{'type': 'output_text', 'text': '%s'}]}"
                .formatted(LAST_WORDS));
    if (call.isPresent()) {
      String[] name = call.get().tool().split("\\.", 2);
      item =
          json("{'type': 'function_call'}")
              .put("call_id", id)
              .put("namespace", name.length == 2 ? name[0] : null)
              .put("name", name[name.length - 1])
              .put("arguments", call.get().arguments().toString());
    }
    return Stream.of(
        json("{'type': 'response.output_item.done'}").set("item", item),
        json("{'type': 'response.completed', 'response': {'id': 'r_%s'}}".formatted(id)));
  }

  private static Stream<JsonNode> gemini(Optional<Call> call, String id) {
    ObjectNode event =
        json(
            "{'candidates': [{'finishReason': 'STOP', 'content': {'role': 'model', 'parts': [{}]}}]}");
    ObjectNode part = event.withObject("/candidates/0/content/parts/0");
    call.ifPresentOrElse(
        made ->
            part.putObject("functionCall")
                .put("id", id)
                .put("name", made.tool())
                .set("args", made.arguments()),
        () -> part.put("text", LAST_WORDS));
    return Stream.of(event);
  }

  private static List<JsonNode> having(List<JsonNode> items, String type, String member) {
    return items.stream()
        .filter(item -> item.path("type").asText().equals(type))
        .map(item -> item.path(member))
        .toList();
  }

  private static String frame(JsonNode event) {
    return (event.has("type") ? "event: " + event.get("type").asText() + "\n" : "")
        + "data: "
        + event
        + "\n\n";
  }

  private static ObjectNode json(String text) {
    return (ObjectNode) Trees.parse(text.replace('\'', '"'));
  }

  private void turnAway() {
    while (!proxy.isClosed()) {
      try (Socket client = proxy.accept()) {
        strayRequests.add(new String(client.getInputStream().readNBytes(40), UTF_8));
      } catch (IOException closed) {
        // The loop's condition tells.
      }
    }
  }
}
