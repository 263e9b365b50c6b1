package securebrowser.viewer;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ViewerStateTest {
  @Test
  void givesTheLatestOfWhatChanged_andAgainIfTheAnswerWasLost() throws InterruptedException {
    ViewerState board = new ViewerState();
    board.show("page", "one");
    long known = board.since(0).version();
    board.show("page", "one");
    board.show("picture", "old");
    board.show("picture", "new");
    ViewerState.News news = board.since(known);
    assertThat(news.parts()).hasToString("{picture=\"new\"}");
    assertThat(board.since(known)).isEqualTo(news);
    assertThat(board.since(0).parts()).containsOnlyKeys("page", "picture");
  }
}
