package securebrowser.relay;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import securebrowser.common.Origin;

class NetworkPolicyTest {
  @TestFactory
  Stream<DynamicTest> connections() {
    return Fixtures.eachLine(
        "policy.txt",
        line -> {
          String[] column = line.split(" \\| ", -1);
          Optional<String> refusal =
              new NetworkPolicy(
                      Set.of(Origin.parse("https://app.example.com")),
                      Set.of(column[1]),
                      Optional.of(Fixtures.profile(column[0])))
                  .refusal(
                      Origin.parse(column[2].replaceFirst("^ws", "http")),
                      column[2].startsWith("ws"));
          if (column[3].equals("allowed")) {
            assertThat(refusal).isEmpty();
          } else {
            assertThat(refusal).get().asString().contains(column[3]);
          }
        });
  }

  @TestFactory
  Stream<DynamicTest> otherPorts() {
    return Fixtures.eachLine(
        "ports.txt",
        line -> {
          String[] column = line.split(" \\| ", -1);
          Set<Origin> registered =
              Stream.of(column[0].split(" ", -1)).map(Origin::parse).collect(Collectors.toSet());
          NetworkPolicy agent =
              new NetworkPolicy(registered, Set.of(column[1]), Optional.of(Fixtures.profile("{}")));
          NetworkPolicy signIn = new NetworkPolicy(registered, Set.of(column[1]), Optional.empty());
          Origin to = Origin.parse(column[2]);
          OtherPorts binding = new OtherPorts(question -> List.of("yes"));
          OtherPorts unbound = new OtherPorts(question -> List.of("no"));
          OtherPorts silent =
              new OtherPorts(
                  question -> {
                    throw new IOException("no answer");
                  });
          assertThat(binding.admits(agent, to, false)).isEqualTo(!column[3].equals("refused"));
          assertThat(
                  List.of(
                      unbound.admits(agent, to, false),
                      silent.admits(agent, to, false),
                      binding.admits(signIn, to, false)))
              .containsOnly(column[3].equals("open"));
          assertThat(unbound.takeNotes()).hasSize(column[3].equals("evidence") ? 1 : 0);
        });
  }
}
