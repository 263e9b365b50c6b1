package securebrowser.pages;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static securebrowser.pages.Recordings.SITE;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import securebrowser.config.Site;
import securebrowser.signin.Cases;

/** The form finder and the judge, on surveys that a real browser took. */
class SurveysTest {
  @TestFactory
  Stream<DynamicTest> picks() {
    return Cases.of(
        SurveysTest.class,
        "choices.txt",
        row -> pick(Recordings.read(row.get(0)), row.get(1)).orElse("nothing"));
  }

  @TestFactory
  Stream<DynamicTest> judges() {
    return Cases.of(
        SurveysTest.class,
        "verdicts.txt",
        row ->
            new Judge(SITE)
                .compare(Recordings.read(row.get(0), row.get(1)), Recordings.read(row.get(2)))
                .verdict()
                .name());
  }

  @TestFactory
  Stream<DynamicTest> reads() {
    return Cases.of(
        SurveysTest.class,
        "kinds.txt",
        row -> {
          Reading reading =
              Reading.of(
                  new FormFinder(
                      Recordings.read(row.get(0), row.get(1)),
                      SITE,
                      Optional.of("the password field")));
          return reading.need().map(Need::name).orElse(reading.kind().name());
        });
  }

  @Test
  void openerThatWasTriedGivesWayToTheNext() {
    Survey survey = Recordings.read("opens-after-a-click");
    Control first = new Openers(survey, SITE, Set.of()).likeliest(true).orElseThrow();
    assertThat(
            new Openers(survey, SITE, Set.of(first.signature()))
                .likeliest(true)
                .map(SurveysTest::label))
        .contains("Sisään");
  }

  @Test
  void successCountsOnlyWhereTheSignedOutPageLacksIt() {
    Site site = Cases.site("'origin': 'https://app.example', 'success': 'h1'");
    Survey page = Recordings.read("public-page");
    Map<String, Control> match = Map.of("h1", new Control(0, -1, ControlFacts.ofMatch("h1")));
    Judge judge = new Judge(site);
    Survey with = withSelectors(page, match, Set.of());
    assertThat(judge.compare(with, page).verdict()).isEqualTo(Finding.Verdict.SIGNED_IN);
    assertThat(judge.compare(with, with).verdict()).isEqualTo(Finding.Verdict.ALIKE);
    assertThatThrownBy(() -> judge.compare(withSelectors(page, Map.of(), Set.of("h1")), page))
        .hasMessageContaining("is not a selector");
  }

  private static Survey withSelectors(
      Survey page, Map<String, Control> matches, Set<String> malformed) {
    return new Survey(
        page.url(), page.all(), page.text(), page.signs(), page.load(), matches, malformed);
  }

  private static Optional<String> pick(Survey survey, String question) {
    FormFinder forms = new FormFinder(survey, SITE, Optional.empty());
    Openers openers = new Openers(survey, SITE, Set.of());
    return switch (question) {
      case "password form" -> forms.passwordForm().map(SurveysTest::labels);
      case "user form" -> forms.userForm().map(SurveysTest::labels);
      case "code form" -> forms.codeForm().map(SurveysTest::labels);
      case "submit" ->
          forms.submitFor(forms.passwordForm().orElseThrow().last()).map(SurveysTest::label);
      case "consent refusal" -> openers.consentRefusal().map(SurveysTest::label);
      case "dismissal" -> openers.dismissal().map(SurveysTest::label);
      case "first opener" -> openers.first().map(SurveysTest::label);
      case "opener" -> openers.likeliest(false).map(SurveysTest::label);
      case "guessed opener" -> openers.likeliest(true).map(SurveysTest::label);
      default -> throw new AssertionError(question);
    };
  }

  private static String labels(Form form) {
    return form.fields().stream().map(SurveysTest::label).collect(joining(" "))
        + (form.certain() ? "" : " ?");
  }

  private static String label(Control control) {
    ControlFacts facts = control.facts();
    return control.isClickable()
        ? facts.text()
        : (facts.names() + " " + facts.type()).strip().split(" ", 2)[0];
  }
}
