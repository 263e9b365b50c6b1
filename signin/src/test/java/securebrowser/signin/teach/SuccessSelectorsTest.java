package securebrowser.signin.teach;

import static org.assertj.core.api.Assertions.assertThat;
import static securebrowser.signin.teach.Person.link;
import static securebrowser.signin.teach.Person.page;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import securebrowser.pages.ElementFacts;

class SuccessSelectorsTest {
  private static final Scene SIGNED_OUT = page("/", "Home");
  private static final TypedTexts NOTHING_TYPED = new Person().entries();

  @ParameterizedTest
  @CsvSource({
    "Log out, /logout?token=8f3a, content, true, false",
    "Omat tiedot, /omat, menu, true, true",
    "Omat tiedot, https://app.example:8443/omat, '', false, true",
    "Canteen closes early on Friday, /news, '', false, false",
    "Canteen closes early on Friday, /news, menu, false, false",
    "Why you should log out tonight, /news, '', false, false",
    "Canteen closed, /news/4711, menu, false, false",
    "Canteen closed, /news/canteen-is-closed, '', false, false",
    "Canteen closed, /news, content, false, false",
    "社員食堂は金曜日に早く閉まります, /news, '', false, false",
  })
  void markIsNoneOfTodaysNews(
      String label, String href, String region, boolean lasts, boolean likely) {
    Scene account = new Scene("/", List.of(link(label, href, region)), List.of("Home", label));
    assertThat(SuccessSelectors.lasting(account, SIGNED_OUT, NOTHING_TYPED)).hasSize(lasts ? 1 : 0);
    assertThat(SuccessSelectors.likely(account, SIGNED_OUT, NOTHING_TYPED)).hasSize(likely ? 1 : 0);
  }

  @Test
  void signOutComesFirst_andACountIsLeftOut() {
    ElementFacts[] links = {link("Inbox 3", "/inbox", "menu"), link("Sign out", "/bye", "")};
    assertThat(SuccessSelectors.lasting(page("/", "Home", links), SIGNED_OUT, NOTHING_TYPED))
        .containsExactly("role=link[name=\"Sign out\"]", "a[href=\"/inbox\"]");
  }
}
