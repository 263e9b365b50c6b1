package securebrowser.gate.mask;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import securebrowser.gate.Fixtures;

class MaskCasesTest {
  /** Without {@code masked}, the text must stay as it is. */
  record Mask(
      Optional<String> cookie,
      Optional<String> value,
      boolean httpOnly,
      List<InspectedField> fields,
      String text,
      Optional<String> masked) {}

  record Capture(InspectedField field, boolean refused) {}

  private static List<Optional<Frame>> page(List<InspectedField> fields) {
    return List.of(Optional.of(new Frame(PageText.EMPTY, 0, 0, fields, Optional.empty())));
  }

  @TestFactory
  Stream<DynamicTest> masks() {
    return Fixtures.cases(
        getClass(),
        "masks.json",
        Mask.class,
        row -> {
          KnownSecrets secrets = new KnownSecrets();
          row.cookie()
              .ifPresent(
                  name ->
                      secrets.learn(
                          "site",
                          Fixtures.cookie(name, row.value().orElseThrow(), row.httpOnly())));
          secrets.inspect("site", PageText.EMPTY, page(row.fields()));
          assertThat(secrets.masker().text(PageText.of(row.text())))
              .isEqualTo(row.masked().orElse(row.text()));
        });
  }

  @TestFactory
  Stream<DynamicTest> accountPasswordIsKnown_alsoInsideOtherTextOnALaterPage() {
    return Fixtures.cases(
        getClass(),
        "account-passwords.json",
        Capture.class,
        row -> {
          KnownSecrets secrets = new KnownSecrets();
          secrets.inspect("site", PageText.EMPTY, page(List.of(row.field())));
          assertThat(secrets.holdsAccountPassword(PageText.of(row.field().value())))
              .isEqualTo(row.refused());
          secrets.inspect("site", PageText.EMPTY, page(List.of()));
          assertThat(
                  secrets.holdsAccountPassword(PageText.of("It is " + row.field().value() + ".")))
              .isEqualTo(row.refused());
        });
  }

  @Test
  void frameThatCannotBeAskedHidesEveryField() {
    KnownSecrets secrets = new KnownSecrets();
    secrets.inspect("site", PageText.EMPTY, List.of(Optional.empty()));
    assertThat(secrets.masker().fieldValue(PageText.of("anything")))
        .isEqualTo(Span.Kind.UNCHECKED.mask());
  }

  @Test
  void valueSpreadOverElementsIsCovered() {
    List<Masker.Shown> texts =
        Stream.of("control ", "AKIAIOSFOD", "NN7EXAMPLE")
            .map(text -> new Masker.Shown("data", PageText.of(text)))
            .toList();
    assertThat(new KnownSecrets().masker().covers(texts))
        .containsExactly(new Masker.Cover(1, Masker.COVER), new Masker.Cover(2, Masker.COVER));
  }
}
