package securebrowser.viewer;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FocusTest {
  @ParameterizedTest
  @CsvSource({"100000, 100000", "100001, 0"})
  void selectionIsCopiedWholeOrNotAtAll(int length, int copied) {
    String said = "{\"typing\": false, \"selection\": \"" + "x".repeat(length) + "\"}";
    assertThat(Focus.parse(said, "https://app.example").selection()).hasSize(copied);
  }

  @ParameterizedTest
  @CsvSource({"date, true", "select, true", "prompt, false", "confirm, false", "file, false"})
  void pageCanReportAPicker_butNoDialog(String kind, boolean believed) {
    String said =
        """
        {"typing": false, "picker": {"id": "1", "kind": "%s", "origin": "https://bank.example", "text": "", "value": "", "limits": {}, "options": []}}"""
            .formatted(kind);
    assertThat(Focus.parse(said, "https://advert.example/x").picker().map(Question::origin))
        .isEqualTo(Optional.of("https://advert.example").filter(any -> believed));
  }
}
