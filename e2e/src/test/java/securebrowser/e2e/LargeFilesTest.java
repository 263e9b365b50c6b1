package securebrowser.e2e;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import securebrowser.common.Threads;
import securebrowser.e2e.rig.Agent;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;
import securebrowser.e2e.rig.Part;

/** A file passes through every process in pieces. */
class LargeFilesTest {
  private static final long SIZE = 1L << 30;
  private static final int MAX_GROWTH_MEGABYTES = 256;
  private static final String PAGE =
      """
      <a href=/down download=large.bin>down</a><input type=file onchange="send(files[0])"><p id=said>
      <script>
        const send = body => fetch('/up', {method: 'POST', body})
          .then(reply => said.innerText = `Sent: ${reply.status} ${reply.headers.get('content-type')}`);
      </script>""";

  private final Machine machine = Machine.shared();

  @Test
  @Tag("long")
  void gigabyteComesDownAndGoesUp_inConstantMemory() throws Exception {
    CompletableFuture<Long> sent = new CompletableFuture<>();
    CompletableFuture<Long> received = new CompletableFuture<>();
    HttpServer site = site(sent, received);
    String profile = machine.profile("{}");
    try (Agent agent = machine.agent(profile)) {
      agent.open(urlOf(site));
      Map<Part, Long> before = new EnumMap<>(Part.class);
      for (Part part :
          List.of(Part.KEEPER, Part.GATE, Part.NODE, Part.CHROMIUM, Part.CHROMIUMS_CHILD)) {
        before.put(part, part.peakMegabytesOfGate(profile));
      }
      String reply = agent.click("a");
      sent.get(300, SECONDS);
      if (!reply.contains("### Files")) {
        reply = agent.call("secure_act", "action", "wait_download", "timeout", 60);
      }
      agent.call(
          "secure_act",
          "action",
          "set_files",
          "target",
          "input",
          "paths",
          List.of(Agent.file(reply)));
      assertThat(received.get(300, SECONDS))
          .as("the checksum of what came back")
          .isEqualTo(sent.get());
      agent.call("browser_wait_for", "text", "Sent: 200 text/html");
      Map<Part, Long> growth = new EnumMap<>(Part.class);
      before.forEach((part, peak) -> growth.put(part, part.peakMegabytesOfGate(profile) - peak));
      System.out.println("Peak memory in MB: " + before + ", which grew by " + growth);
      assertThat(growth.values()).as("%s", growth).allMatch(grown -> grown < MAX_GROWTH_MEGABYTES);
    } finally {
      site.stop(0);
      machine.root("rm -rf " + Machine.EXCHANGE + "/" + profile).ok();
    }
  }

  /** Chromium spells out such a body in one message, which is too long for a string in Node. */
  @Test
  void largeBodyFromMemoryArrives_andTheBrowserGoesOn() throws Exception {
    CompletableFuture<Long> received = new CompletableFuture<>();
    HttpServer site = site(new CompletableFuture<>(), received);
    int size = 80 << 20;
    CRC32 zeros = new CRC32();
    zeros.update(new byte[size]);
    try (Agent agent = machine.agent(machine.profile("{}"))) {
      agent.open(urlOf(site));
      assertThat(agent.evaluate("() => send(new Blob([new Uint8Array(" + size + ")]))"))
          .contains("Sent: 200");
      assertThat(received.get(60, SECONDS)).isEqualTo(zeros.getValue());
    } finally {
      site.stop(0);
    }
  }

  private static String urlOf(HttpServer site) {
    return "http://127.0.0.1:" + site.getAddress().getPort();
  }

  /** Unlike an App, it keeps no body. Each future gets a checksum. */
  private static HttpServer site(CompletableFuture<Long> sent, CompletableFuture<Long> received)
      throws IOException {
    HttpServer site =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    site.createContext("/", exchange -> new App.Visit(exchange, "/", "").html(PAGE));
    site.createContext(
        "/down",
        exchange -> {
          exchange.sendResponseHeaders(200, SIZE);
          try (CheckedOutputStream out =
              new CheckedOutputStream(exchange.getResponseBody(), new CRC32())) {
            SplittableRandom random = new SplittableRandom(1);
            byte[] piece = new byte[1 << 20];
            for (long done = 0; done < SIZE; done += piece.length) {
              random.nextBytes(piece);
              out.write(piece);
            }
            sent.complete(out.getChecksum().getValue());
          }
        });
    site.createContext(
        "/up",
        exchange -> {
          CheckedInputStream in = new CheckedInputStream(exchange.getRequestBody(), new CRC32());
          in.transferTo(OutputStream.nullOutputStream());
          received.complete(in.getChecksum().getValue());
          new App.Visit(exchange, "/up", "").html("");
        });
    site.setExecutor(work -> Threads.start("site", work));
    site.start();
    return site;
  }
}
