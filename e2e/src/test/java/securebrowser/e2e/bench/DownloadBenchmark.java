package securebrowser.e2e.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static securebrowser.e2e.bench.Samples.millis;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import securebrowser.config.json.Trees;
import securebrowser.e2e.rig.Machine;

/**
 * From the click until the agent has the whole file, in a browser whose session is searched for.
 */
class DownloadBenchmark extends Benchmark {
  private static final int MEGABYTES = 200;
  private static final int MEGABYTE = 1_000_000;

  @Test
  void download() {
    byte[] piece = new byte[MEGABYTE];
    new Random(1).nextBytes(piece);
    measure("random bytes", piece);
  }

  @Test
  void downloadText() {
    String json =
        Pages.repeat(
            MEGABYTE / 50,
            i ->
                "{\"id\":%d,\"url\":\"https:\\/\\/a.test\\/items\\/%x?q=%%22x%%22\",\"html\":\"caf\\u00e9 &amp; tea\\n\"},\n"
                    .formatted(i, i * 7919));
    measure("JSON with escapes", Arrays.copyOf(json.getBytes(UTF_8), MEGABYTE));
  }

  private void measure(String what, byte[] piece) {
    app.on("/file", visit -> send(visit.exchange(), piece));
    String url = app.page("/files", "<a href=/file download=large.bin>Export</a>");
    inTurns(
        rounds(5),
        (server, round) -> {
          server.call("browser_navigate", "url", url);
          samples.add(
              "a download of 200 MB, " + what + ", ms", server, millis(() -> fetch(server)));
          assertThat(
                  machine
                      .root(
                          "find /tmp "
                              + Machine.EXCHANGE
                              + " -name 'large*.bin' -printf %s -delete")
                      .ok())
              .isEqualTo(Integer.toString(MEGABYTES * MEGABYTE));
        });
  }

  private static void fetch(Contender server) {
    String reply = server.call("browser_click", "target", "a");
    if (server.stock) {
      // It has no tool that waits for a download.
      while (!reply.contains("Downloaded file")) {
        LockSupport.parkNanos(MILLISECONDS.toNanos(20));
        reply = server.call("browser_snapshot", Trees.object());
      }
    } else if (!reply.contains("### Files")) {
      server.call("secure_act", Trees.object().put("action", "wait_download").put("timeout", 60));
    }
  }

  private static void send(HttpExchange exchange, byte[] piece) {
    try (exchange) {
      exchange.sendResponseHeaders(200, MEGABYTES * MEGABYTE);
      for (int i = 0; i < MEGABYTES; i++) {
        exchange.getResponseBody().write(piece);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
