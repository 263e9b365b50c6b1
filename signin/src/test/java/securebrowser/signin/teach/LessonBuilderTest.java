package securebrowser.signin.teach;

import static org.assertj.core.api.Assertions.assertThat;
import static securebrowser.signin.teach.Person.NAME;
import static securebrowser.signin.teach.Person.PASSWORD;
import static securebrowser.signin.teach.Person.element;
import static securebrowser.signin.teach.Person.field;
import static securebrowser.signin.teach.Person.input;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import securebrowser.config.Lesson;
import securebrowser.config.Urls;
import securebrowser.pages.ElementFacts;
import securebrowser.pages.Selectors;

class LessonBuilderTest {
  private static final ElementFacts WHO = field("Kuka");
  private static final ElementFacts WORD = input("password", "Sana", Map.of());
  private static final ElementFacts ON = element("button", "Jatka");

  private final Person person = new Person();

  @Test
  void typedNameAndPasswordCountAsTheButtonsDo() {
    signIn();
    Lesson lesson = person.lesson();
    assertThat(lesson.selectors())
        .isEqualTo(
            Map.of(
                "user", "role=textbox[name=\"Kuka\"]",
                "pass", "role=textbox[name=\"Sana\"]",
                "submit", "role=button[name=\"Jatka\"]"));
    assertThat(lesson.steps()).isEmpty();
    assertThat(lesson.notes()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "Talo, text, 4711, false, true",
    "Company code, text, 123456, false, true",
    "Workspace, text, acme, true, true",
    "Talo, text, 4711, true, false",
    "Talo, text, 123 456, false, false",
    "Talo, text, a8f3k2m9x7q4w1z5, false, false",
    "Talo, password, 4711, false, false",
    "Company code, text, 123456, true, false",
    "PIN, text, 4711, false, false",
    "Memorable word, text, walrus, false, false",
    "Verification code, number, 47110, false, false",
    "Date of birth, date, 1999-01-02, false, false",
    "Talo, text, 'x canary \"pass\" word', false, false",
  })
  void keepsATextOnlyIfNothingSpeaksForASecret(
      String label, String type, String text, boolean late, boolean kept) {
    ElementFacts extra = input(type, label, Map.of());
    if (late) {
      signIn();
    }
    person.sees("More", extra, ON).types(extra, text).clicks(ON);
    if (!late) {
      signIn();
    }
    assertThat(person.lesson().toString().contains(text)).isEqualTo(kept);
  }

  @Test
  void keepsNoTextWithoutThePasswordToCompareItWith() {
    ElementFacts house = field("Talo");
    person.sees("More", house, ON).types(house, "north").clicks(ON);
    assertThat(person.lesson().toString()).contains("north");
    person.password = Optional.empty();
    assertThat(person.lesson().toString()).doesNotContain("north").contains("may be a secret");
  }

  @Test
  void makesNoSelectorOfASecretThatThePageRepeats() {
    ElementFacts pin = field("PIN");
    ElementFacts echo = element("button", "Go on with zebra9");
    ElementFacts leak = element("a", "Hello " + PASSWORD);
    signIn();
    person.sees("More", pin, ON).types(pin, "zebra9").clicks(ON);
    person.sees("Sure", echo).clicks(echo);
    assertThat(person.lesson().toString()).doesNotContain("zebra9");
    assertThat(
            SuccessSelectors.likely(
                Person.page("/", "Home", leak, element("a", "Mine")),
                Person.page("/", "Home"),
                person.entries()))
        .containsExactly("role=link[name=\"Mine\"]");
  }

  @Test
  void secondTryLeavesNoStep_andAWrongPasswordIsNotRecorded() {
    person.sees("In", WHO, WORD, ON).types(WHO, NAME).types(WORD, "slip of the hand").clicks(ON);
    signIn();
    Lesson lesson = person.lesson();
    assertThat(lesson.steps()).isEmpty();
    assertThat(lesson.toString()).doesNotContain("slip");
  }

  @Test
  void saysWhenThePersonUsedAnotherPassword() {
    person.sees("In", WORD, ON).types(WORD, "another one").clicks(ON);
    assertThat(person.lesson().toString())
        .contains("the password is not the stored one")
        .doesNotContain("another one");
  }

  @Test
  void tickThatWasPutBackIsNoStep() {
    ElementFacts off = input("checkbox", "Muista", Map.of());
    ElementFacts on =
        new ElementFacts(
            "input",
            "checkbox",
            "",
            "Muista",
            "",
            Map.of(),
            false,
            true,
            true,
            false,
            false,
            "",
            "");
    person.sees("In", off).clicks(off);
    assertThat(person.lesson().steps())
        .containsExactly(Map.of("click", "role=checkbox[name=\"Muista\"]"));
    person.clicks(on);
    assertThat(person.lesson().steps()).isEmpty();
  }

  @Test
  void laterStepDoesNotFitTheFormBeforeIt() {
    signIn();
    person.sees("Melkein", ON).clicks(ON);
    assertThat(person.lesson().steps())
        .containsExactly(
            Map.of(
                "click", "body:has(:text-is(\"Melkein\"):visible) >> role=button[name=\"Jatka\"]"));
    assertThat(person.lesson().notes()).singleElement().asString().contains("after the last form");
  }

  @Test
  void registersAProviderOnlyOverHttps() {
    ElementFacts link = element("a", "Edelleen");
    person.seesAt("http://plain.example/", "Away", link).clicks(link);
    person.seesAt("https://id.example/in", "In", WORD, ON).does(Act.Kind.PASS, WORD, "").clicks(ON);
    assertThat(person.lesson().loginOrigins()).containsExactly("https://id.example");
    assertThat(person.lesson().steps()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"input-17", ":r1:", "mat-input-0", "f8a3b9c2", "ember412"})
  void madeUpIdIsNoSelector(String id) {
    assertThat(Selectors.of(input("text", "", Map.of("id", id)))).isEmpty();
    assertThat(Selectors.of(input("text", "", Map.of("id", "who"))))
        .containsExactly("input[id=\"who\"]");
  }

  @Test
  void labelStaysText() {
    assertThat(Selectors.of(element("button", "a\\\"] >> b")).get(0))
        .isEqualTo("role=button[name=\"a\\\\\\\"] >> b\"]");
    assertThat(Selectors.of(element("button", "a\u001b[2Jb"))).isEmpty();
  }

  @Test
  void frameIsRegisteredOnlyIfItHasThePassword_andARefusedOriginNever() {
    ElementFacts box = input("text", "Box", Map.of("maxlength", "1"));
    person.frames = List.of("https://advert.example/");
    person.sees("In", box).types(box, "1").clicks(element("a", "Win"));
    person.frames = List.of("https://id.example/");
    signIn();
    assertThat(person.lesson().loginOrigins()).containsExactly("https://id.example");
    person.refused = Set.of(Urls.originOf("https://id.example").orElseThrow());
    assertThat(person.lesson().loginOrigins()).isEmpty();
  }

  @Test
  void namelessFieldsAreToldApart() {
    ElementFacts mail = input("email", "", Map.of());
    ElementFacts word = input("password", "", Map.of());
    person.sees("In", mail, word, ON).types(mail, NAME).types(word, PASSWORD).clicks(ON);
    assertThat(person.lesson().selectors())
        .containsEntry("user", "input[type=email]")
        .containsEntry("pass", "input[type=password]");
  }

  @Test
  void pinFromListsOrAKeypadIsNotRecorded() {
    ElementFacts digit = element("select", "Character 3");
    ElementFacts role = element("select", "Role");
    ElementFacts key = element("button", "8");
    signIn();
    person
        .sees("More", digit, role, key)
        .types(digit, "k")
        .types(role, "Clerk")
        .clicks(key)
        .clicks(ON);
    assertThat(person.lesson().steps())
        .containsExactly(
            Map.of("fill", "role=combobox[name=\"Character 3\"]", "secret", "human"),
            Map.of("select", "role=combobox[name=\"Role\"]", "value", "Clerk"));
    assertThat(person.lesson().notes()).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({
    "Employee code, false, false",
    "Postal code, true, false",
    "Code, true, true",
    "One-time code, false, true"
  })
  void notEveryCodeIsAOneTimeOne(String label, boolean late, boolean oneTime) {
    ElementFacts code = field(label);
    if (late) {
      signIn();
    }
    person.sees("More", code, ON).types(code, "90210").clicks(ON);
    assertThat(person.lesson().selectors().containsKey("code")).isEqualTo(oneTime);
    assertThat(person.lesson().toString()).doesNotContain("90210");
  }

  @Test
  void answerThatIsNotRecordedHasAStepAheadOfItsButton() {
    ElementFacts answer = field("First pet");
    ElementFacts send = element("button", "Send");
    signIn();
    person.sees("More", answer, send).types(answer, "walrus").clicks(send);
    assertThat(person.lesson().steps())
        .containsExactly(
            Map.of("fill", "role=textbox[name=\"First pet\"]", "secret", "human"),
            Map.of("click", "role=button[name=\"Send\"]"));
  }

  @Test
  void stepThatTypesASecretIsKept() {
    ElementFacts code = field("Access code");
    signIn();
    person.step = Optional.of(Person.SITE.steps().get(0));
    person.sees("More", code).types(code, "4711");
    assertThat(person.lesson().steps())
        .containsExactly(Map.of("fill", "#pin", "secret", "local:pin"));
  }

  @Test
  void letterIsAKeyOnlyAmongOthers() {
    ElementFacts[] keys =
        Stream.of("예", "가", "나", "다", "라")
            .map(key -> element("button", key))
            .toArray(ElementFacts[]::new);
    signIn();
    person.sees("Keypad", keys).clicks(keys[1]);
    person.sees("Stay signed in?", keys[0], element("button", "아니요")).clicks(keys[0]);
    assertThat(person.lesson().steps()).containsExactly(Map.of("click", "role=button[name=\"예\"]"));
  }

  @Test
  void showingThePasswordIsNeitherAStepNorTheButton() {
    ElementFacts eye = element("button", "Näytä");
    person
        .sees("In", WORD, eye, element("button", "Odota"))
        .does(Act.Kind.PASS, WORD, "")
        .clicks(eye);
    person.sees("In", field("Sana"), eye, ON).clicks(ON);
    assertThat(person.lesson().steps()).isEmpty();
    assertThat(person.lesson().selectors()).containsEntry("submit", "role=button[name=\"Jatka\"]");
  }

  @Test
  void doesWithoutTheNameWhereItCan() {
    ElementFacts tile = element("button", "Continue as " + NAME);
    signIn();
    person.sees("Sure", tile).clicks(tile);
    assertThat(person.lesson().steps())
        .containsExactly(Map.of("click", "role=button[name^=\"Continue as\"]"));
    assertThat(
            SuccessSelectors.likely(
                Person.page("/", "Home", element("a", NAME), element("a", "Mine")),
                Person.page("/", "Home"),
                person.entries()))
        .first()
        .isEqualTo("role=link[name=\"Mine\"]");
  }

  @Test
  void longLabelGoesByItsBeginning_unlessItQuotesASecret() {
    ElementFacts terms = input("checkbox", "I have read it. ".repeat(6).strip(), Map.of());
    ElementFacts echo = element("button", "Use " + PASSWORD);
    signIn();
    person.sees("More", terms, echo).clicks(terms).clicks(echo);
    assertThat(person.lesson().steps())
        .containsExactly(
            Map.of("click", "role=checkbox[name^=\"I have read it. I have read it. I have r\"]"));
    assertThat(person.lesson().toString()).doesNotContain("canary");
  }

  @Test
  void textComesBeforeANameThatSaysNothing() {
    assertThat(Selectors.of(input("text", "Kuka", Map.of("name", "qzkvba"))))
        .containsSubsequence(":text-is(\"Kuka\") + input", "input[name=\"qzkvba\"]");
    assertThat(Selectors.of(input("text", "Kuka", Map.of("name", "login"))))
        .containsSubsequence("input[name=\"login\"]", ":text-is(\"Kuka\") + input");
  }

  @Test
  void buttonOfOnePageIsNotTakenForAnotherOnTheOther() {
    ElementFacts in = element("button", "Sign in");
    ElementFacts provider = element("button", "Sign in with Example ID");
    person.sees("Who", provider, WHO, ON).types(WHO, NAME).clicks(ON);
    person.sees("Word", WORD, in).types(WORD, PASSWORD).clicks(in);
    assertThat(person.lesson().selectors())
        .containsEntry("submit", "button:text-is(\"Jatka\"), button:text-is(\"Sign in\")");
  }

  @Test
  void formThatEnterSentHasItsFieldForAButton() {
    person.sees("In", WORD, ON).does(Act.Kind.PASS, WORD, "");
    assertThat(person.lesson().selectors()).doesNotContainKey("submit");
    person.does(Act.Kind.ENTER_KEY, WORD, "");
    assertThat(person.lesson().selectors()).containsEntry("submit", "role=textbox[name=\"Sana\"]");
  }

  @Test
  void radioButtonDoesNotGoByTheTextBeforeIt() {
    assertThat(Selectors.all(input("radio", "Yksi", Map.of("name", "r", "value", "2"))))
        .contains("input[name=\"r\"][value=\"2\"]")
        .noneMatch(selector -> selector.contains(" + "));
  }

  private void signIn() {
    person.sees("In", WHO, WORD, ON).types(WHO, NAME).types(WORD, PASSWORD).clicks(ON);
  }
}
