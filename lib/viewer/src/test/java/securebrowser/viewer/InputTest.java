package securebrowser.viewer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import securebrowser.common.Records;
import securebrowser.config.Resources;
import securebrowser.config.json.Trees;

class InputTest {
  @TestFactory
  Stream<DynamicTest> eachEvent_becomesItsCommand() {
    return Resources.text(InputTest.class, "inputs.txt")
        .lines()
        .filter(line -> !line.startsWith("#"))
        .map(line -> line.split(" => "))
        .map(row -> dynamicTest(row[0], () -> assertThat(commandFor(row[0])).isEqualTo(row[1])));
  }

  private static String commandFor(String event) {
    return Input.of(Records.read(Trees.parse(event), ViewerEvent.class))
        .map(input -> input.method() + " " + Trees.text(input.params()))
        .orElse("ours");
  }
}
