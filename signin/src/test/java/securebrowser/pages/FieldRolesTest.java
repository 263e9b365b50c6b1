package securebrowser.pages;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FieldRolesTest {
  private final Form form =
      new FormFinder(Recordings.read("form"), Recordings.SITE).passwordForm().orElseThrow();

  @ParameterizedTest
  @CsvSource({
    "Username, true",
    "Your email address, true",
    "Логин, true",
    "you@example.com, true",
    "root, false",
    "user7, false",
    "login@corp.test, false",
    "4711, false"
  })
  void labelInTheNameFieldIsAHint_butAnotherNameIsNot(String value, boolean hint) {
    assertThat(FieldRoles.isAHint(value, form.user().orElseThrow())).isEqualTo(hint);
  }

  @ParameterizedTest
  @CsvSource({"password, true", "********, true", "123456, true", "k7Qp2x, false"})
  void standInForAPasswordIsAHint(String value, boolean hint) {
    assertThat(FieldRoles.isAHint(value, form.password().orElseThrow())).isEqualTo(hint);
  }
}
