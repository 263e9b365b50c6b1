package securebrowser.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import securebrowser.common.Threads;
import securebrowser.config.json.Trees;

class StdioServerTest {
  private static final String CALL =
      """
      {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "slow", "_meta": {"progressToken": 1}}}
      """;

  private final CompletableFuture<String> firstWriter = new CompletableFuture<>();

  @Test
  void progressIsWrittenByAThreadThatNoOtherSessionNeeds() throws Exception {
    Pipe input = Pipe.open();
    Future<Boolean> served = serve(new StdioServer(new SlowHost(), new Client()), input);

    try (Pipe.SinkChannel client = input.sink()) {
      client.write(UTF_8.encode(CALL));
      assertThat(firstWriter).succeedsWithin(Duration.ofMinutes(1)).isEqualTo("progress");
    }
    served.get();
  }

  @Test
  void callStaysOpenUntilItsReplyIsWritten() throws Exception {
    BlockingQueue<List<OpenCall>> reports = new LinkedBlockingQueue<>();
    ToolHost host =
        new SlowHost() {
          @Override
          public void callsAreOpen(List<OpenCall> calls) {
            reports.add(calls);
          }
        };
    firstWriter.complete("nobody"); // So that the host answers at once.
    CompletableFuture<Boolean> writing = new CompletableFuture<>();
    CompletableFuture<Boolean> read = new CompletableFuture<>();
    OutputStream stalled =
        new OutputStream() {
          @Override
          public void write(int one) {
            writing.complete(true);
            read.join();
          }
        };
    Pipe input = Pipe.open();
    Future<Boolean> served = serve(new StdioServer(host, stalled), input);

    try (Pipe.SinkChannel client = input.sink()) {
      client.write(UTF_8.encode(CALL));
      writing.get();
      client.write(UTF_8.encode(CALL.replace("\"id\": 1", "\"id\": 2")));
      assertThat(reports.take()).hasSize(1);
      assertThat(reports.take()).hasSize(2);
    } finally {
      read.complete(true);
    }
    served.get();
  }

  private static Future<Boolean> serve(StdioServer server, Pipe input) {
    return Threads.submit(
        "session",
        () -> {
          server.serveSession(Channels.newInputStream(input.source()));
          return true;
        });
  }

  private final class Client extends OutputStream {
    @Override
    public void write(int one) {
      firstWriter.complete(Thread.currentThread().getName());
    }

    @Override
    public void write(byte[] bytes, int from, int length) {
      write(0);
    }
  }

  private class SlowHost implements ToolHost {
    @Override
    public ArrayNode tools() {
      return Trees.array();
    }

    @Override
    public ToolResult call(ToolCall call) {
      firstWriter.join();
      throw new RpcError(RpcError.INVALID_PARAMS, "no such tool");
    }
  }
}
