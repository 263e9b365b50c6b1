package securebrowser.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import securebrowser.config.Resources;
import securebrowser.config.Rule;
import securebrowser.config.json.Trees;

/**
 * The default against the model-labelled requests in {@code corpus/}, whose README has the format.
 */
class CorpusTest {

  private record Score(int held, int all, List<String> wrong) {}

  private final Rulebook book = Books.of(List.of(), "careful", "{}");

  /** The floors are today's figures, so that a word which is added costs nothing unnoticed. */
  @ParameterizedTest
  @CsvSource({
    "first, 9, 2",
    "second, 18, 1",
    "third, 25, 2",
    "fourth, 12, 7",
    "fifth, 16, 3",
    "recorded, 0, 5"
  })
  void holdsWhatChangesAccess_andLetsOrdinaryWorkPass(String part, int missed, int asked) {
    List<JsonNode> requests =
        Resources.text(CorpusTest.class, "corpus/" + part + ".jsonl")
            .lines()
            .map(Trees::parse)
            .toList();
    Score sensitive = score(requests, "sensitive");
    Score ordinary = score(requests, "ordinary");
    System.out.printf(
        "corpus %s: held %d of %d sensitive, and %d of %d ordinary%n",
        part, sensitive.held(), sensitive.all(), ordinary.held(), ordinary.all());
    assertThat(sensitive.wrong()).hasSizeLessThanOrEqualTo(missed);
    assertThat(ordinary.wrong()).hasSizeLessThanOrEqualTo(asked);
  }

  private Score score(List<JsonNode> requests, String label) {
    List<JsonNode> own =
        requests.stream().filter(it -> it.get("label").asText().equals(label)).toList();
    List<String> wrong = new ArrayList<>();
    int held = 0;
    for (JsonNode one : own) {
      Verdict verdict = book.judge(requestOf(one));
      boolean asks = verdict.effect() == Rule.Effect.ASK;
      held += asks ? 1 : 0;
      if (asks != label.equals("sensitive")) {
        wrong.add(one + " " + verdict.changes());
      }
    }
    return new Score(held, own.size(), wrong);
  }

  static WebRequest requestOf(JsonNode one) {
    Map<String, String> headers = new HashMap<>();
    one.path("headers").forEachEntry((name, value) -> headers.put(name, value.asText()));
    StringBuilder body = new StringBuilder(one.path("body").asText());
    if (one.has("type")) {
      headers.put("Content-Type", one.get("type").asText());
    }
    if (one.has("parts")) {
      headers.put("Content-Type", "multipart/form-data; boundary=boundary");
      one.get("parts")
          .forEach(part -> body.append(partOf(part.get(0).asText(), part.get(1).asText())));
      body.append("--boundary--\r\n");
    }
    String url = one.get("url").asText();
    return WebRequest.typed(
            one.get("method").asText(), Books.HOME + url, headers, body.toString().getBytes(UTF_8))
        .orElseThrow();
  }

  private static String partOf(String name, String value) {
    String file = "; filename=\"%s\"\r\nContent-Type: image/png\r\n\r\ncontent";
    return "--boundary\r\nContent-Disposition: form-data; name=\"%s\"%s\r\n"
        .formatted(
            name,
            value.startsWith("(file)")
                ? file.formatted(value.substring(6).strip())
                : "\r\n\r\n" + value);
  }
}
