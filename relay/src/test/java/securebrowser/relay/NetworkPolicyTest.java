package securebrowser.relay;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import java.util.Set;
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
}
