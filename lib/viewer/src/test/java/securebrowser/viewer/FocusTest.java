package securebrowser.viewer;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import securebrowser.common.Records;
import securebrowser.config.Urls;

class FocusTest {
  @ParameterizedTest
  @CsvSource({"100000, 100000", "100001, 0"})
  void selectionIsCopiedWholeOrNotAtAll(int length, int copied) {
    String said = "{\"typing\": false, \"selection\": \"" + "x".repeat(length) + "\"}";
    assertThat(Focus.parse(said, "https://app.example").selection()).hasSize(copied);
  }

  @ParameterizedTest
  @CsvSource({
    "date, true",
    "select, true",
    "prompt, false",
    "confirm, false",
    "file, false",
    "http-auth, false"
  })
  void pageCanReportAPicker_butNoDialog(String kind, boolean believed) {
    assertThat(picker("1", kind, "https://advert.example/x").map(Question::origin))
        .isEqualTo(Optional.of("https://advert.example").filter(any -> believed));
  }

  @Test
  void pageCannotGetTheAnswerToAnotherQuestionByCopyingItsId() {
    Question login =
        Question.httpAuth("challenge 1", Urls.originOf("https://bank.example").orElseThrow());
    Question list = picker("1", "select", "https://bank.example").orElseThrow();
    for (Question asked : List.of(login, list)) {
      ViewerEvent answer =
          Records.read(Records.tree(Map.of("type", "answer", "id", asked.id())), ViewerEvent.class);
      assertThat(asked.takes(answer)).isTrue();
      assertThat(picker(asked.id(), "date", "https://advert.example").orElseThrow().takes(answer))
          .isFalse();
    }
  }

  private static Optional<Question> picker(String id, String kind, String url) {
    String said =
        """
        {"typing": false, "picker": {"id": "%s", "kind": "%s", "origin": "https://bank.example", "text": "", "value": "", "limits": {}, "options": []}}"""
            .formatted(id, kind);
    return Focus.parse(said, url).picker();
  }
}
