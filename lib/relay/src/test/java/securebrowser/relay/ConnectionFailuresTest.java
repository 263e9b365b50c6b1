package securebrowser.relay;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import securebrowser.common.Origin;

class ConnectionFailuresTest {
  @Test
  void namesTheCause_untilTheNextTry() {
    ConnectionFailures unreached = new ConnectionFailures();
    Origin origin = Origin.parse("https://app.example");
    Map.<IOException, String>of(
            new UnknownHostException(),
            "no such host",
            new ConnectException("Connection refused"),
            "connection refused",
            new Dialer.ProxyFailure(),
            "the proxy")
        .forEach(
            (failure, words) -> {
              unreached.note(origin, failure);
              assertThat(unreached.causeAt(origin).orElseThrow()).startsWith(words);
            });
    unreached.forget(origin);
    assertThat(unreached.causeAt(origin)).isEmpty();
  }
}
