package securebrowser.pages;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import securebrowser.config.Resources;

class WordListTest {
  private static final File FILES =
      new File("../lib/pages/src/main/resources/securebrowser/pages/words");

  @Test
  void everyFileIsListed() {
    assertThat(Resources.text(WordList.class, "words/languages.txt").lines())
        .containsExactlyInAnyOrderElementsOf(
            Stream.of(FILES.list())
                .filter(name -> name.matches("\\w{2,3}\\.txt"))
                .map(name -> name.replace(".txt", ""))
                .toList());
  }

  @Test
  void filesHaveExactlyTheListsThatTheCodeAsksFor() {
    assertThat(WordList.ENTRIES.keySet())
        .containsExactlyInAnyOrderElementsOf(
            Stream.concat(Stream.of(Keywords.values()), Stream.of(SignInPhrases.values()))
                .map(Enum::name)
                .toList());
  }

  @Test
  void noEntryHasACapital_orMatchesEveryText() {
    assertThat(WordList.ENTRIES.values().stream().flatMap(List::stream))
        .map(entry -> entry.replaceAll("\\\\.", ""))
        .allSatisfy(entry -> assertThat(entry).isEqualTo(entry.toLowerCase(Locale.ROOT)));
    assertThat(WordList.ENTRIES.keySet()).noneMatch(name -> new WordList(name).in(" "));
  }

  @Test
  void starAndPlusOnlyEverRepeat() {
    assertThat(WordList.ENTRIES.values().stream().flatMap(List::stream))
        .noneMatch(Pattern.compile("\\\\[*+]|\\[[^]]*[*+]").asPredicate());
  }

  @Test
  void repeatsAreBounded() {
    assertThat(SignInPhrases.ENROLMENT.in("add a new passkey")).isTrue();
    assertThat(SignInPhrases.ENROLMENT.in("add " + "a ".repeat(10_000) + "passkey")).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "SIGN_OUT, ÇIKIŞ, true",
    "SIGN_OUT, /deconnexion, true",
    "SIGN_IN, Déconnexion, false",
    "SIGN_IN, ΣΥΝΔΕΣΗ, true",
    "SIGN_IN, ﾛｸﾞｲﾝ, true",
    "SIGN_IN, 登　录, true",
    "SIGN_UP, Registered customers, false",
    "SIGN_UP, تسجيل الدخول, false"
  })
  void letterCaseAccentsAndWidthDoNotMatter(Keywords list, String text, boolean found) {
    assertThat(list.in(text)).isEqualTo(found);
  }
}
