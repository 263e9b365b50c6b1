package securebrowser.relay;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import securebrowser.common.Origin;

/** The decisions alone. The hosts are literal addresses, and nothing connects to them. */
class LocalNetworkTest {
  private static final Origin PUBLIC = Origin.parse("https://203.0.113.1");
  private static final Origin PRIVATE = Origin.parse("https://10.0.0.1");
  private static final Origin LOOPBACK = Origin.parse("http://localhost:3000");
  private static final Origin OTHER_PORT = Origin.parse("http://localhost:3001");

  private final List<String> asked = new ArrayList<>();
  private List<String> answer = List.of("no");
  private final LocalNetwork network =
      new LocalNetwork(
          () -> Fixtures.policy("{\"blocked_origins\": [\"https://10.0.0.2\"]}"),
          Fixtures.dialer("{}"),
          question -> {
            asked.add(question);
            return answer;
          },
          false);

  @Test
  void remoteCallerGetsOnlyThePublicAndTheNamed() throws IOException {
    NetworkPolicy policy =
        new NetworkPolicy(Set.of(LOOPBACK), Set.of(), Optional.of(Fixtures.profile("{}")));
    LocalNetwork remote =
        new LocalNetwork(() -> policy, Fixtures.dialer("{}"), any -> List.of("yes"), true);
    assertThat(remote.admits(LOOPBACK)).isTrue();
    assertThat(remote.admits(PUBLIC)).isTrue();
    for (String host :
        List.of("localhost", "0.0.0.0", "10.0.0.1", "169.254.0.7", "[::1]", "[fe80::1]")) {
      Origin near = Origin.parse("http://" + host);
      assertThat(remote.admits(near)).as(host).isFalse();
      assertThat(remote.plainRefusal(near)).get().asString().contains("SSH key");
      assertThat(network.plainRefusal(near)).isEmpty();
    }
  }

  @Test
  void loopbackBrowsingAsksNothing_andPublicBrowsingIsGuardedFromItsFirstPage() throws IOException {
    assertThat(network.admits(LOOPBACK)).isTrue();
    assertThat(asked).isEmpty();
    answer = List.of("yes");
    assertThat(network.admits(PUBLIC)).isTrue();
    assertThat(network.admits(Origin.parse("https://203.0.113.2"))).isTrue();
    assertThat(network.admitsAnySocket(PUBLIC)).isTrue();
    assertThat(asked).containsExactly("guard");
  }

  @Test
  void afterAPublicPage_onlyWhatATabLoadsIsOpened() throws IOException {
    answer = List.of("yes");
    network.admits(PUBLIC);
    assertThat(asked).containsExactly("guard");
    answer = List.of("no");
    assertThat(network.admits(LOOPBACK)).isFalse();
    assertThat(network.admitsAnySocket(LOOPBACK)).isFalse();
    assertThat(network.takeNotes()).singleElement().asString().contains(LOOPBACK + " is refused");
    assertThat(network.takeNotes()).isEmpty();
    answer = List.of("yes");
    assertThat(network.admits(LOOPBACK)).isTrue();
    answer = List.of("no");
    assertThat(network.admits(LOOPBACK)).isTrue();
    assertThat(network.admits(OTHER_PORT)).isFalse();
    assertThat(may(OTHER_PORT, LOOPBACK)).isTrue();
    assertThat(network.admits(OTHER_PORT)).isTrue();
  }

  @Test
  void afterALocalPage_aPublicOneWaitsForTheGuard() throws IOException {
    network.admits(LOOPBACK);
    assertThat(network.admitsAnySocket(OTHER_PORT)).isTrue();
    assertThat(network.admits(PUBLIC)).isFalse();
    answer = List.of("yes");
    assertThat(network.admits(PUBLIC)).isTrue();
    assertThat(network.admits(PRIVATE)).isTrue();
    assertThat(asked).containsExactly("guard", "guard");
    assertThat(network.admitsAnySocket(OTHER_PORT)).isFalse();
  }

  @Test
  void everySenderMustBeAsNear_andAnUnknownOneIsPublic() throws IOException {
    for (Origin origin : List.of(PUBLIC, PRIVATE, LOOPBACK)) {
      network.admits(origin);
    }
    assertThat(may(PRIVATE, PRIVATE, LOOPBACK)).isTrue();
    assertThat(may(PRIVATE, LOOPBACK, PUBLIC)).isFalse();
    assertThat(may(LOOPBACK, PRIVATE)).isFalse();
    assertThat(may(LOOPBACK, "unknown")).isFalse();
    assertThat(may(LOOPBACK, "http://never-loaded.localhost")).isFalse();
    assertThat(may(LOOPBACK)).isFalse();
    assertThat(network.answer(List.of())).isFalse();
  }

  @Test
  void whatThePolicyRefusesIsLeftToIt() {
    assertThat(may(Origin.parse("https://10.0.0.2"), "unknown")).isTrue();
    assertThat(network.takeNotes()).isEmpty();
  }

  @Test
  void behindAProxyOnlyLiteralAddressesAndLocalhostAreNear() throws IOException {
    Dialer dialer = Fixtures.dialer("{\"proxy\": {\"server\": \"http://127.0.0.1:1\"}}");
    assertThat(dialer.spaceOf("intranet.test")).isEqualTo(AddressSpace.PUBLIC);
    assertThat(dialer.spaceOf("10.0.0.1")).isEqualTo(AddressSpace.PRIVATE);
    assertThat(dialer.spaceOf("[::]")).isEqualTo(AddressSpace.LOOPBACK);
    assertThat(dialer.spaceOf("a.localhost")).isEqualTo(AddressSpace.LOOPBACK);
    assertThat(dialer.spaceOf("localhost.")).isEqualTo(AddressSpace.LOOPBACK);
  }

  private boolean may(Origin to, Object... senders) {
    return network.answer(
        Stream.concat(Stream.of("may", to), Stream.of(senders)).map(Object::toString).toList());
  }
}
