package securebrowser.gate.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import securebrowser.gate.mask.KnownSecrets;
import securebrowser.gate.mask.PageText;
import securebrowser.rules.Parameter;
import securebrowser.rules.WebRequest;

class CardTest {
  private final KnownSecrets secrets = new KnownSecrets();

  @Test
  void showsQueryFieldsAndOddHeaders_andSaysWhenAMaskHidesTheRest() {
    String json =
        "{\"a\": {\"password\": \"hunter22\"}, \"query\": \"ghp_" + "a".repeat(70_000) + " drop\"}";
    WebRequest request =
        WebRequest.of(
                "POST",
                "https://app.example/x?as=admin",
                Map.of(
                    "Content-Type", "application/json", "Sudo", "root", "Authorization", "canary"),
                List.of(Optional.of(json.getBytes(UTF_8))))
            .orElseThrow();
    List<Parameter> fields = cardOf(request, "ask * *").fields();
    assertThat(fields)
        .map(Parameter::name)
        .containsExactly("?as", "a.password", "query", "(header)authorization", "(header)sudo");
    assertThat(fields.toString())
        .contains("admin", "root", "the start of 70009 characters")
        .doesNotContain("hunter22", "canary");
  }

  @Test
  void marksEveryValueThatItCuts() {
    WebRequest request =
        WebRequest.of(
                "POST", "https://app.example/?a=" + "x.".repeat(1000) + "&b=" + "x.".repeat(1001))
            .orElseThrow();
    assertThat(cardOf(request, "ask * *").fields())
        .map(field -> field.value().replace("x.", ""))
        .containsExactly("", "[the start of 2002 characters] ");
  }

  @Test
  void saysWhy_andOffersTheRuleThatNamesIt() {
    Card card =
        cardOf(WebRequest.of("POST", "https://app.example/?action=create_token").orElseThrow());
    assertThat(card.concern().orElseThrow()).contains("token");
    assertThat(card.always().orElseThrow().text()).isEqualTo("allow POST / action=create_token");
  }

  @Test
  void offersNoRuleThatHoldsASecret() {
    secrets.learnAuthorization("app", PageText.of("canarycanarycanarycanary"));
    assertThat(
            cardOf(WebRequest.of("POST", "https://app.example/other/save").orElseThrow(), "ask * *")
                .always())
        .isPresent();
    assertThat(
            cardOf(
                    WebRequest.of("POST", "https://app.example/canarycanarycanarycanary/save")
                        .orElseThrow(),
                    "ask * *")
                .always())
        .isEmpty();
  }

  private Card cardOf(WebRequest request, String... rules) {
    TrafficPolicy policy = JudgedRequests.policy("{}", rules);
    return Card.of(
        JudgedRequests.of("1", request, policy, Optional.empty()), policy, secrets.masker());
  }
}
