package securebrowser.viewer;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BoardTest {
  @Test
  void givesTheLatestOfWhatChanged_andAgainIfTheAnswerWasLost() throws InterruptedException {
    Board board = new Board();
    board.show("page", "one");
    long known = board.since(0).version();
    board.show("page", "one");
    board.show("picture", "old");
    board.show("picture", "new");
    Board.News news = board.since(known);
    assertThat(news.parts()).hasToString("{picture=\"new\"}");
    assertThat(board.since(known)).isEqualTo(news);
    assertThat(board.since(0).parts()).containsOnlyKeys("page", "picture");
  }
}
