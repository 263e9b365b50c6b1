package securebrowser.signin.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import securebrowser.common.Records;
import securebrowser.viewer.ViewerEvent;
import securebrowser.viewer.ViewerState;

class InputQueueTest {
  private final InputQueue queue = new InputQueue(new ViewerState());

  @Test
  void inputThatWaitedDoesNotReachTheNextPage() {
    add("mousePressed", "keyDown");
    assertThat(delivered()).containsExactly("MOUSE_PRESSED", "KEY_DOWN");
    add("mousePressed", "mouseReleased", "keyDown", "paste", "put", "back");
    queue.pageChanged();
    add("insert");
    assertThat(delivered()).containsExactly("MOUSE_RELEASED", "BACK", "INSERT");
  }

  private void add(String... types) {
    for (String type : types) {
      queue.add(Records.read(("{\"type\": \"" + type + "\"}").getBytes(UTF_8), ViewerEvent.class));
    }
  }

  private List<String> delivered() {
    return Stream.generate(queue::next)
        .takeWhile(Optional::isPresent)
        .flatMap(Optional::stream)
        .map(ViewerEvent::toString)
        .toList();
  }
}
