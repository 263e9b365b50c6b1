package securebrowser.cli.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import securebrowser.cli.client.LocalExchange;
import securebrowser.config.Layout;

class FlowLibraryTest {
  @Test
  void projectCannotFillTheListOfTools_andEachFlowStillRunsByName(@TempDir Path directory) {
    LocalExchange exchange = new LocalExchange(directory);
    FlowLibrary flows =
        new FlowLibrary(
            Layout.parse(Path.of("/none"), "EXCHANGE=/none".getBytes(UTF_8)),
            Optional.of(new Project(directory, exchange)),
            exchange);
    String flow =
        "{\"parameters\": {\"p\": {\"description\": \"%s\"}}, \"steps\": [{\"action\": \"reload\"}]}"
            .formatted("x".repeat(15_000));
    for (int i = 1; i <= 6; i++) {
      flows.save("f" + i, flow.getBytes(UTF_8));
    }
    assertThat(flows.all()).containsOnlyKeys("f1", "f2", "f3", "f4");
    assertThat(flows.named("f6")).isPresent();
  }
}
