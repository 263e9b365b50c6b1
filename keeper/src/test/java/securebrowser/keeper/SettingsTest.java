package securebrowser.keeper;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import securebrowser.common.SecretRef;

class SettingsTest {
  @Test
  void stepThatIsLeftToAPerson_namesNoSecret() {
    String steps =
        "'steps': [{'fill': 'a', 'secret': 'human'}, {'fill': 'b', 'secret': 'local:b'}]";
    assertThat(Fixture.site("wiki", steps).passwords()).containsExactly(new SecretRef("local:b"));
  }
}
