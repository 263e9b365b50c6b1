package securebrowser.pages;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import securebrowser.common.Records;

class FormFinderTest {
  @ParameterizedTest
  @CsvSource({"0, 1000, true", "1000, 0, true", "24, 24, true", "500, 500, false"})
  void ofManyFields_onlyThoseAtEachEndAreRead(int before, int after, boolean found) {
    Survey page = Recordings.read("form");
    ControlFacts cell =
        Records.read(
            tree(page.all().get(0)).put("name", "cell").put("names", "cell").put("form", 9),
            ControlFacts.class);
    List<ControlFacts> controls =
        new ArrayList<>(Stream.generate(() -> cell).limit(before).toList());
    page.all().forEach(control -> controls.add(control.facts()));
    controls.addAll(Stream.generate(() -> cell).limit(after).toList());
    assertThat(formsOf(page, controls).passwordForm().isPresent()).isEqualTo(found);
  }

  @ParameterizedTest
  @CsvSource({"Parhau, true", "Continue, true", "Post, false", "Save, false", "Subscribe, false"})
  void loneFieldIsNotForACode_ifItsButtonIsForSomethingElse(String label, boolean forACode) {
    Survey page = Recordings.read("lone-field-in-a-language-that-we-lack");
    ControlFacts button =
        Records.read(tree(page.all().get(1)).put("text", label), ControlFacts.class);
    assertThat(formsOf(page, List.of(page.all().get(0).facts(), button)).loneField().isPresent())
        .isEqualTo(forACode);
  }

  private static ObjectNode tree(Control control) {
    return (ObjectNode) Records.tree(control.facts());
  }

  private static FormFinder formsOf(Survey page, List<ControlFacts> controls) {
    List<Control> all = new FrameReport(controls, page.text(), page.signs()).controlsOf(0);
    return new FormFinder(
        new Survey(
            page.url(),
            all,
            page.text(),
            page.signs(),
            page.load(),
            page.matches(),
            page.malformed()),
        Recordings.SITE);
  }
}
