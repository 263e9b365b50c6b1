package securebrowser.viewer;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ViewerStateTest {
  @Test
  void givesTheLatestOfWhatChanged_andAgainIfTheAnswerWasLost() throws InterruptedException {
    ViewerState viewerState = new ViewerState();
    viewerState.show("page", "one");
    long known = viewerState.since(0).version();
    viewerState.show("page", "one");
    viewerState.show("picture", "old");
    viewerState.show("picture", "new");
    ViewerState.News news = viewerState.since(known);
    assertThat(news.parts()).hasToString("{picture=\"new\"}");
    assertThat(viewerState.since(known)).isEqualTo(news);
    assertThat(viewerState.since(0).parts()).containsOnlyKeys("page", "picture");
  }
}
