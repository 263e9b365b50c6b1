package securebrowser.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import securebrowser.common.Failure;
import securebrowser.common.ProfileName;
import securebrowser.common.Text;
import securebrowser.common.Version;
import securebrowser.common.config.Layout;
import securebrowser.common.json.Json;
import securebrowser.common.os.LineReader;
import securebrowser.mcp.Protocol;
import securebrowser.mcp.RpcRequest;
import securebrowser.mcp.RpcError;
import securebrowser.mcp.ToolCall;
import securebrowser.common.os.Threads;

/** A gate started through sudo. Any thread may call; one thread reads and hands out the replies. */
public final class GateClient implements GateConnection {
  private static final int MAX_REPLY_BYTES = 256 << 20;
  private static final int MAX_ERROR_BYTES = 8192;
  private static final int START_SECONDS = 120;
  private static final int EXIT_SECONDS = 10;

  private final Sudo sudo;
  private final Process process;
  private final Future<String> errors;
  private final Map<Long, CompletableFuture<Json>> waiting = new ConcurrentHashMap<>();
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
  private final AtomicLong ids = new AtomicLong();

  private GateClient(Sudo sudo, Process process) {
    this.sudo = sudo;
    this.process = process;
    this.errors = Threads.submit("gate-err", this::readErrors);
  }

  public static GateClient start(Layout layout, Optional<ProfileName> profile) {
    return start(
        Sudo.of(layout), profile.map(name -> List.of("--profile=" + name)).orElse(List.of()));
  }

  /** Starts {@code bin/mcp-server ARGUMENTS} and shakes hands. */
  public static GateClient start(Sudo sudo, List<String> arguments) {
    GateClient client = new GateClient(sudo, sudo.start("mcp-server", arguments));
    Threads.start("gate-out", client::readReplies);
    try {
      client.request(
          "initialize",
          Json.object()
              .put("protocolVersion", Protocol.HANDSHAKE_VERSIONS.get(0))
              .put("capabilities", Json.object())
              .put(
                  "clientInfo",
                  Json.object().put("name", "secure-browser").put("version", Version.current())),
          new CompletableFuture<Boolean>().completeOnTimeout(true, START_SECONDS, SECONDS));
      client.send(message("notifications/initialized", Json.MISSING));
      return client;
    } catch (Failure e) {
      client.close();
      throw e;
    }
  }

  @Override
  public Json tools() {
    return request("tools/list", Json.MISSING, new CompletableFuture<>()).get("tools");
  }

  @Override
  public Json call(ToolCall call) {
    Json params = Json.object().put("name", call.name()).put("arguments", call.arguments());
    if (call.structured()) {
      params.put("_meta", Json.object().put(ToolCall.STRUCTURED, true));
    }
    return request("tools/call", params, call.cancelled());
  }

  @Override
  public boolean isAlive() {
    return !ended.isDone();
  }

  /** The end of its input makes the gate save the session and end the browser. */
  @Override
  public void close() {
    try {
      process.getOutputStream().close();
      if (!process.waitFor(EXIT_SECONDS, SECONDS)) {
        process.destroy();
      }
    } catch (IOException | InterruptedException e) {
      process.destroy();
    }
  }

  private Json request(String method, Json params, CompletableFuture<Boolean> cancelled) {
    long id = ids.incrementAndGet();
    CompletableFuture<Json> reply = new CompletableFuture<>();
    waiting.put(id, reply);
    try {
      if (!cancelled.isDone()) {
        send(message(method, params).put("id", id));
      }
      CompletableFuture.anyOf(reply, cancelled, ended).join();
    } finally {
      waiting.remove(id);
    }
    if (reply.isDone()) {
      return resultOf(reply.join());
    }
    if (ended.isDone()) {
      throw whyItEnded();
    }
    send(message("notifications/cancelled", Json.object().put("requestId", id)));
    throw new CodedFailure(CodedFailure.CANCELLED, "gave up waiting for the gate; try again");
  }

  private static Json resultOf(Json reply) {
    Json error = reply.get("error");
    if (error.isPresent()) {
      throw new RpcError(
          (int) error.get("code").asLong(), error.get("message").asString(), error.get("data"));
    }
    return reply.get("result");
  }

  private static Json message(String method, Json params) {
    return Json.object().put("jsonrpc", "2.0").put("method", method).put("params", params);
  }

  private synchronized void send(Json message) {
    byte[] line = (message + "\n").getBytes(UTF_8);
    // The gate could not say which request it refused, and we would wait for ever.
    if (line.length > RpcRequest.MAX_BYTES) {
      throw new RpcError(
          RpcError.INVALID_REQUEST,
          "a call is limited to " + RpcRequest.MAX_BYTES + " bytes; send less at a time");
    }
    try {
      process.getOutputStream().write(line);
      process.getOutputStream().flush();
    } catch (IOException gateGone) {
      // The reading thread meets the end of its output next.
    }
  }

  private void readReplies() {
    LineReader lines = new LineReader(process.getInputStream(), MAX_REPLY_BYTES);
    try {
      for (Optional<byte[]> line = lines.next(); line.isPresent(); line = lines.next()) {
        Json message = Json.parse(line.get());
        CompletableFuture<Json> reply = waiting.get(message.get("id").asLong(0));
        if (reply != null) {
          reply.complete(message);
        }
      }
    } catch (IOException | Failure unreadable) {
      process.destroy();
    } finally {
      ended.complete(true);
    }
  }

  private String readErrors() throws IOException {
    String start = new String(process.getErrorStream().readNBytes(MAX_ERROR_BYTES), UTF_8);
    process.getErrorStream().transferTo(OutputStream.nullOutputStream());
    return start;
  }

  private CodedFailure whyItEnded() {
    String said;
    try {
      said = errors.get(EXIT_SECONDS, SECONDS).strip();
    } catch (InterruptedException | ExecutionException | TimeoutException e) {
      said = "";
    }
    sudo.checkRefusal(said);
    return new CodedFailure(
        CodedFailure.GATE_FAILED,
        said.isEmpty()
            ? "the gate ended, and its tabs with it; try again, or run: secure-browser status"
            : Text.oneLine(said.substring(said.lastIndexOf('\n') + 1), 1000));
  }
}
