package securebrowser.gate.mask;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Recognises a field that says it holds the account's own password. A bare "Password" does not say
 * so, since a page that hands out a new one labels it the same.
 */
final class AccountPassword {
  private static final int MAX_CAPTION = 40;
  private static final Pattern WORDS =
      Pattern.compile(
          String.join(
              "|",
              both(
                  "cur|curr|current|old|existing|present|previous|your|my|account|log.?in|sign.?in|master",
                  "pass(.?word|wd|phrase)?|pwd?"),
              "(?<!\\p{L})(current|old|existing) (?!new|app)\\p{L}+ password",
              both("(aktuell|alt|bisherig|derzeitig|jetzig)es|ihr|dein", "passwort|kennwort"),
              both("actuel|ancien|votre", "mot.de.passe"),
              both("actual|anterior|antigua|tu|su", "contrase[ñn]a"),
              both("atual|antiga|sua", "senha|palavra.passe"),
              both("attuale|corrente|vecchia|tua", "password"),
              both("huidige?|oude?|je|uw", "wachtwoord"),
              both(
                  "nuvarande|nuværende|nåværende|gammalt|gammelt?", "lösenord|adgangskode|passord"),
              both("obecne|aktualne|bieżące|stare|současné|aktuální|staré", "has[łl]o|heslo"),
              both("mevcut|eski|geçerli", "(şifre|parola)\\p{L}{0,4}"),
              both("текущий|старый|ваш|поточний|старий", "пароль"),
              "(当前|當前|目前|现有|原|旧|舊|登录|登入)的?密[码碼]",
              "(現在の|古い|旧|ログイン)パスワード",
              "(현재|기존|이전) ?비밀번호",
              "كلمة (المرور|السر) (الحالية|القديمة)"),
          Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);

  private AccountPassword() {}

  static boolean isIn(InspectedField field) {
    // A short text just ahead of a field is its caption, unless its own label names a key.
    boolean captioned =
        !field.type().equals("hidden")
            && field.before().strip().length() <= MAX_CAPTION
            && Naming.of(field.label().replaceAll("(?i)password", "")).compareTo(Naming.MENTION)
                < 0;
    return field.completesAs("current-password")
        || Stream.of(field.label(), field.spelledName(), captioned ? field.before() : "")
            .anyMatch(AccountPassword::isNamedBy);
  }

  static boolean isNamedBy(String words) {
    return WORDS.matcher(words).find();
  }

  /** An adjective and a noun side by side, in either order. */
  private static String both(String adjectives, String nouns) {
    return "(?<!\\p{L})((%1$s)%3$s(%2$s)|(%2$s)%3$s(%1$s))(?!\\p{L})"
        .formatted(adjectives, nouns, "[^\\p{L}]{0,3}");
  }
}
