package securebrowser.config.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import securebrowser.common.Records;

class TreesTest {
  @Property(seed = "4", tries = 300)
  void anyTextIsOneLineOnTheWire(@ForAll String text) {
    byte[] line = Trees.line(Trees.object().put(text, text));
    assertThat(new String(line, UTF_8)).containsOnlyOnce("\n").endsWith("\n");
    assertThat(Trees.parse(line).path(text).asText()).isEqualTo(text);
    assertThat(Trees.parse(Trees.quote(text)).asText()).isEqualTo(text);
  }

  @Test
  void fractionsKeepTheirDigits() {
    String numbers = "[19.90,0.0001,12345678.5,0.12345678901234567890123,1E+999999999]";
    JsonNode tree = Trees.parse(numbers);
    assertThat(Trees.text(tree)).isEqualTo(numbers);
    assertThat(Trees.text(Records.tree(List.of(tree)).get(0))).isEqualTo(numbers);
    assertThat(Records.read(numbers.getBytes(UTF_8), JsonNode.class)).isEqualTo(tree);
    assertThat(tree.get(4).canConvertToLong()).isFalse();
    assertThat(tree.get(4).asLong()).isZero();
  }

  @Test
  void treesPrintAsTheyWereRead() {
    String json = "{\"a\":[1,2.50,12345678901234567890,null,{}],\"b\":\"\uD83D\uDE00\",\"c\":[]}";
    assertThat(Trees.text(Trees.parse(json))).isEqualTo(json);
    assertThat(Trees.pretty(Trees.parse("{\"a\":[1],\"b\":{},\"c\":[]}")))
        .isEqualTo("{\n  \"a\": [\n    1\n  ],\n  \"b\": {},\n  \"c\": []\n}");
  }
}
