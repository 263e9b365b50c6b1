package securebrowser.gate.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import securebrowser.gate.mask.KnownSecrets;
import securebrowser.rules.Field;
import securebrowser.rules.Verdict;
import securebrowser.rules.WebRequest;
import securebrowser.settings.Rule;

class CardTest {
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
    Verdict verdict = new Verdict(Rule.Effect.ASK, Optional.empty(), List.of("POST"), true);
    Passage passage =
        new Passage("1", request, verdict, Optional.empty(), Optional.empty(), Optional.empty());
    List<Field> fields = Card.of(passage, new KnownSecrets().masker()).fields();
    assertThat(fields)
        .map(Field::name)
        .containsExactly("?as", "a.password", "query", "(header)authorization", "(header)sudo");
    assertThat(fields.toString())
        .contains("admin", "root", "the start of 70009 characters")
        .doesNotContain("hunter22", "canary");
  }
}
