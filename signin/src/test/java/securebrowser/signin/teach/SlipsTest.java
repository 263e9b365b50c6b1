package securebrowser.signin.teach;

import static org.assertj.core.api.Assertions.assertThat;
import static securebrowser.signin.teach.Person.NAME;
import static securebrowser.signin.teach.Person.PASSWORD;
import static securebrowser.signin.teach.Person.element;
import static securebrowser.signin.teach.Person.field;
import static securebrowser.signin.teach.Person.input;
import static securebrowser.signin.teach.Person.list;
import static securebrowser.signin.teach.Person.option;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import securebrowser.config.Lesson;
import securebrowser.pages.ElementFacts;

/** A person who slips and corrects it teaches the same as one who does not. */
class SlipsTest {
  private static final ElementFacts WHO = field("Kuka");
  private static final ElementFacts WORD = input("password", "Sana", Map.of());
  private static final ElementFacts HOUSE = field("Talo");
  private static final ElementFacts LOCAL = list("Alue", "Local");
  private static final ElementFacts NEXT = element("button", "Seuraava");
  private static final ElementFacts ON = element("button", "Jatka");

  private final Person careful = new Person();
  private final Person person = new Person();

  @ParameterizedTest
  @CsvSource({
    "true, false, false",
    "false, false, false",
    "true, true, false",
    "false, true, false",
    "true, false, true",
    "true, true, true"
  })
  void forgottenList(boolean retypes, boolean firstByEnter, boolean thenByEnter) {
    send(signIn(careful.sees("In", LOCAL, WHO, WORD, ON).types(LOCAL, "Corp")), thenByEnter);
    send(signIn(person.sees("In", LOCAL, WHO, WORD, ON)), firstByEnter);
    person.sees("No such user", LOCAL, WHO, WORD, ON).types(LOCAL, "Corp");
    send(retypes ? person.types(WORD, PASSWORD) : person, thenByEnter);
    assertSameLesson(1);
  }

  @Test
  void wrongOptionThatTheSitePutsBack() {
    signIn(careful.sees("In", LOCAL, WHO, WORD, ON)).clicks(ON);
    signIn(person.sees("In", LOCAL, WHO, WORD, ON).types(LOCAL, "Lab")).clicks(ON);
    signIn(person.sees("No such user", LOCAL, WHO, WORD, ON)).clicks(ON);
    assertSameLesson(0);
  }

  @Test
  void rightOptionThatTheSiteKeeps() {
    signIn(careful.sees("In", LOCAL, WHO, WORD, ON).types(LOCAL, "Corp")).clicks(ON);
    person
        .sees("In", LOCAL, WHO, WORD, ON)
        .types(LOCAL, "Corp")
        .types(WHO, NAME)
        .types(WORD, "slip")
        .clicks(ON);
    person.sees("Wrong", list("Alue", "Corp"), WHO, WORD, ON).types(WORD, PASSWORD).clicks(ON);
    assertSameLesson(1);
  }

  @Test
  void mistypedTenant() {
    throughTenant(careful, "Where");
    person.sees("Where", HOUSE, NEXT).types(HOUSE, "acmee").clicks(NEXT);
    throughTenant(person, "No such house");
    assertSameLesson(2);
  }

  @Test
  void mistypedTenantThatShowsOnlyAfterThePassword() {
    ElementFacts back = element("a", "Vaihda");
    throughTenant(careful, "Where");
    person.sees("Where", HOUSE, NEXT).types(HOUSE, "acmee").clicks(NEXT);
    signIn(person.seesAt("https://acmee.example/", "In", WHO, WORD, ON)).clicks(ON);
    person.seesAt("https://acmee.example/no", "No such user", back).clicks(back);
    throughTenant(person, "Where");
    assertSameLesson(2);
    assertThat(person.lesson().loginOrigins()).isEmpty();
  }

  @Test
  void wrongWayToTheSameForm() {
    ElementFacts staff = element("a", "Staff");
    ElementFacts guests = element("a", "Guests");
    ElementFacts back = element("a", "Alkuun");
    signIn(person.sees("Who", staff, guests).clicks(guests).sees("In", WHO, WORD, ON)).clicks(ON);
    person.sees("No such user", back).clicks(back);
    for (Person who : List.of(careful, person)) {
      signIn(who.sees("Who", staff, guests).clicks(staff).sees("In", WHO, WORD, ON)).clicks(ON);
    }
    assertSameLesson(1);
  }

  @Test
  void wrongOptionInAListThatThePageDraws() {
    ElementFacts unset = element("button", "Valitse");
    ElementFacts set = element("button", "Lab");
    ElementFacts[] open = {unset, option("Lab"), option("Corp"), WHO, WORD, ON};
    signIn(
            careful
                .sees("In", unset, WHO, WORD, ON)
                .clicks(unset)
                .sees("In", open)
                .clicks(option("Corp")))
        .clicks(ON);
    signIn(
            person
                .sees("In", unset, WHO, WORD, ON)
                .clicks(unset)
                .sees("In", open)
                .clicks(option("Lab")))
        .clicks(ON);
    person.sees("No such user", set, WHO, WORD, ON).clicks(set);
    person.sees("No such user", open).clicks(option("Corp")).types(WORD, PASSWORD).clicks(ON);
    assertSameLesson(2);
  }

  @Test
  void pagesThatShareAButtonAreNoSecondTry() {
    ElementFacts floor = field("Kerros");
    person.sees("Where", HOUSE, NEXT).types(HOUSE, "acme").clicks(NEXT);
    person.sees("Closer", HOUSE, floor, NEXT).types(floor, "top").clicks(NEXT);
    assertThat(person.lesson().steps()).hasSize(4);
  }

  private static void throughTenant(Person who, String heading) {
    who.sees(heading, HOUSE, NEXT).types(HOUSE, "acme").clicks(NEXT);
    signIn(who.sees("In", WHO, WORD, ON)).clicks(ON);
  }

  private static Person signIn(Person who) {
    return who.types(WHO, NAME).types(WORD, PASSWORD);
  }

  private static void send(Person who, boolean byEnter) {
    who.does(byEnter ? Act.Kind.ENTER_KEY : Act.Kind.CLICK, byEnter ? WORD : ON, "");
  }

  private void assertSameLesson(int steps) {
    Lesson lesson = person.lesson();
    assertThat(lesson).isEqualTo(careful.lesson());
    assertThat(lesson.steps()).hasSize(steps);
  }
}
