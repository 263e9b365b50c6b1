package securebrowser.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import securebrowser.common.Messages;
import securebrowser.common.Records;

class ViewerServerTest {
  private final HttpClient client =
      HttpClient.newBuilder()
          .proxy(HttpClient.Builder.NO_PROXY)
          .version(HttpClient.Version.HTTP_1_1)
          .build();

  @Test
  void linkGivesThePageAndACode_butNoUpdates_andSaysWhenItHasExpired() throws Exception {
    AtomicLong nanos = new AtomicLong();
    PrintStream terminal = System.err;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setErr(new PrintStream(printed, true, UTF_8));
    try (ViewerServer server =
        new ViewerServer(() -> new Messages.Typed(Optional.empty(), false), nanos::get)) {
      URI link = URI.create(printed.toString(UTF_8).split(" ", 3)[1]);
      assertThat(get(link, "").headers().firstValue("Content-Type"))
          .contains("text/html; charset=utf-8");
      assertThat(get(link, "viewer.css").headers().firstValue("Content-Type"))
          .contains("text/css; charset=utf-8");
      assertThat(get(link, "dom.js").headers().firstValue("Content-Type"))
          .contains("text/javascript; charset=utf-8");
      assertThat(get(link, "").headers().firstValue("Content-Security-Policy").orElseThrow())
          .startsWith("default-src 'none'");
      assertThat(get(link, "other.js").statusCode()).isEqualTo(404);

      Admission.Visitor visitor = greet(link);
      assertThat(post(link, "prove", "\"" + visitor.code() + " nonce\"").body())
          .matches("\"[\\w+/]{43}=\"");
      HttpResponse<String> update = post(link, "next", "0");
      assertThat(update.statusCode()).isEqualTo(401);
      assertThat(update.body()).isEqualTo("null");
      assertThat(server.isWatched()).isFalse();

      nanos.set(Admission.LINK_LIFE.toNanos());
      HttpResponse<String> late = post(link, "next", "0");
      assertThat(late.statusCode()).isEqualTo(410);
      assertThat(late.body()).contains("has expired", "Run the command again");
      assertThatThrownBy(server::isWatched).hasMessage("the link expired");
    } finally {
      System.setErr(terminal);
    }
  }

  @Test
  void onlyThePageWhoseCodeWasTypedLastIsHeard() throws Exception {
    AtomicLong nanos = new AtomicLong();
    Queue<String> typed = new ConcurrentLinkedQueue<>();
    PrintStream terminal = System.err;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setErr(new PrintStream(printed, true, UTF_8));
    try (ViewerServer server =
        new ViewerServer(
            () -> new Messages.Typed(Optional.ofNullable(typed.poll()), false), nanos::get)) {
      URI link = URI.create(printed.toString(UTF_8).split(" ", 3)[1]);
      Admission.Visitor agent = greet(link);
      Admission.Visitor first = greet(link);
      typed.add(first.code());
      awaitViewer(server);
      assertThat(sayYes(link, agent, "agent")).isEqualTo(403);
      assertThat(sayYes(link, first, "first")).isEqualTo(200);

      nanos.addAndGet(Admission.ABSENT.toNanos());
      assertThat(sayYes(link, agent, "agent")).as("the viewer has gone").isEqualTo(401);
      Admission.Visitor second = greet(link);
      typed.add(second.code());
      awaitViewer(server);
      assertThat(sayYes(link, first, "replaced")).isEqualTo(403);
      assertThat(sayYes(link, second, "second")).isEqualTo(200);

      assertThat(List.of(server.input(0), server.input(0), server.input(0)))
          .flatMap(event -> event.map(ViewerEvent::id).stream().toList())
          .containsExactly("first", "second");
    } finally {
      System.setErr(terminal);
    }
  }

  private static void awaitViewer(ViewerServer server) throws InterruptedException {
    while (!server.isWatched()) {
      Thread.sleep(10);
    }
  }

  private Admission.Visitor greet(URI link) throws IOException, InterruptedException {
    return Records.read(post(link, "hello", "").body().getBytes(UTF_8), Admission.Visitor.class);
  }

  private int sayYes(URI link, Admission.Visitor visitor, String id)
      throws IOException, InterruptedException {
    String events = "[{\"type\": \"yes\", \"id\": \"" + id + "\"}]";
    return post(link, "input", events, visitor.token()).statusCode();
  }

  private HttpResponse<String> get(URI link, String route)
      throws IOException, InterruptedException {
    return client.send(
        HttpRequest.newBuilder(link.resolve(route)).build(), HttpResponse.BodyHandlers.ofString());
  }

  private HttpResponse<String> post(URI link, String route, String body)
      throws IOException, InterruptedException {
    return post(link, route, body, "");
  }

  private HttpResponse<String> post(URI link, String route, String body, String token)
      throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(link.resolve(route))
            .header("Origin", "http://" + link.getAuthority())
            .header("X-Viewer", token)
            .POST(HttpRequest.BodyPublishers.ofString(body))
            .build();
    return client.send(request, HttpResponse.BodyHandlers.ofString());
  }
}
