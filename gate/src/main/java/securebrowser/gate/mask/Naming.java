package securebrowser.gate.mask;

import java.util.Locale;
import java.util.regex.Pattern;

/** What a label, a column or a variable's name says of the value beside it. */
enum Naming {
  /** It names something else, or nothing that we know. */
  NOTHING,
  /** It names an id, a count, a checksum or a public key. */
  ORDINARY,
  /** It mentions a secret, but does not name the value as one. */
  MENTION,
  /** A key of no stated kind, such as an object's. */
  SOME_KEY,
  SECRET,
  PASSWORD;

  private static final String FOREIGN_PASSWORD =
      "passwort|kennwort|mot de passe|contraseña|senha|wachtwoord|lösenord|hasło|пароль|パスワード|密码|密碼|비밀번호";
  private static final String FOREIGN_SECRET =
      "schlüssel|geheim|clé|clave|chiave|chave|jeton|secreto|segredo|segreto|sleutel|nyckel|klucz|ключ|токен|секрет|密钥|密鑰|金鑰|令牌|トークン|キー|シークレット|토큰|키";

  /** Every label that matters here has one of these words. A page lists only the texts near one. */
  static final String HINTS =
      "pass|pwd|secret|token|key|cod|cód|credential|auth|hook|seed|phrase|2fa|factor|bearer|\\bpin\\b|码|コード|код|"
          + FOREIGN_PASSWORD
          + "|"
          + FOREIGN_SECRET;

  private static final int MAX_WORDS = 6;
  private static final int MAX_CHARS = 250;
  private static final Pattern CAMEL =
      Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{L})(?=\\d+\\b)");
  private static final Pattern ASIDE = Pattern.compile("\\([^)]*\\)|[^\\p{L}\\p{N}]");
  private static final Pattern TAIL =
      Pattern.compile(
          " (for|of|to|used|from|in|on|für|von) .*|(?<=token|secret) d[aeiou]? .*|( (value|base|prod|production|live|test|dev|staging|is|now|was|generated|created|v|\\d+))+$");
  private static final Pattern IMPERATIVE =
      Pattern.compile(
          "(fix|add|updat|remov|rotat|us|bump|support|handl|validat|renam|revok|delet|check|allow|mov|drop|refactor|revert|merg|pars|test|document|read|load|hid|mask|log|implement|improv|expir|forgot|feat|chore|docs|invalid|missing)(e|es|s|ed|ing)? .*");
  private static final Pattern PLAIN_NOUN =
      Pattern.compile(
          "(.* )?(ids?|identifier|uuid|guid|sid|arn|name|username|user|login|title|label|alias|description|note|type|kind|format|algorithm|prefix|suffix|hint|fingerprint|thumbprint|serial|hash|sha|md|checksum|digest|etag|commit|revision|ref|version|tag|branch|count|length|size|limit|tokens|usage|number|expiry|expires|expiration|ttl|lifetime|date|time|at|used|created|updated|status|scopes?|policy|path|file|endpoint|host|region|owner|author|email|issuer|audience|header|field|nonce|cursor|search|filter|order|invoice|account)");
  private static final Pattern PLAIN_KEY =
      Pattern.compile(
          "(.* )?(public|publishable|pub|anon|site|idempotency|cache|object|partition|sort|foreign|row|project|issue|lookup|dedup|deduplication|translation|flag|feature|group|grouping|host|ssh|gpg|pgp|kms|index|shard|message|record|file|s 3|meta|redis|hash|unique|correlation|config|metric|lock|job|entity|tag|page|next|continuation|pagination|sync|resume|design|request|client side)( \\w+)? (key|token)|(.* )?(public|publishable) .*|(.* )?(öffentlich\\w*|publique|pública|pubblica|публичный|открытый|id|nom|nombre|nome)( .*)?("
              + FOREIGN_SECRET
              + ").*|.*("
              + FOREIGN_SECRET
              + ").*(publique|pública|pubblica|id|name)|.*(公钥|公開).*");
  private static final Pattern PASSWORD_NOUN =
      Pattern.compile(
          "(.* )?(\\w*pass ?(word|wd|phrase|code)|pass|pwd|pin)|.*("
              + FOREIGN_PASSWORD
              + ")( \\p{L}+){0,3}");
  private static final Pattern SECRET_NOUN =
      Pattern.compile(
          "(.* )?(\\w*(secret|token)|credentials?|authorization|auth|bearer|pat|seed|(api|access|secret|private|licen[cs]e|app|application|deploy|signing|encryption|master|admin|auth|authentication|client|server|service|integration|ingest|ingestion|write|recovery|setup|account|subscription|shared|preshared|stream|webhook|product|activation|routing|role|hmac|registration|enrollment|smtp|primary|secondary|restricted|security) ?key|(recovery|backup|setup|secret) (code|phrase))|.*("
              + FOREIGN_SECRET
              + ")( \\p{L}+){0,3}");
  private static final Pattern MENTIONS =
      Pattern.compile(
          "token|secret|\\bkeys?\\b|apikey|pass ?(word|phrase)|credential|"
              + FOREIGN_PASSWORD
              + "|"
              + FOREIGN_SECRET);

  static Naming of(String label) {
    String all = wordsOf(label);
    String words = TAIL.matcher(all).replaceFirst("");
    if (words.split(" ", -1).length <= MAX_WORDS && !IMPERATIVE.matcher(words).matches()) {
      if (PLAIN_KEY.matcher(words).matches()
          || (PLAIN_NOUN.matcher(words).matches()
              && !words.matches(".*(" + FOREIGN_SECRET + ") .*"))) {
        return ORDINARY;
      }
      if (PASSWORD_NOUN.matcher(words).matches()) {
        return PASSWORD;
      }
      if (SECRET_NOUN.matcher(words).matches()) {
        return SECRET;
      }
      if (words.equals("key") || words.endsWith(" key")) {
        return SOME_KEY;
      }
    }
    return MENTIONS.matcher(all).find() ? MENTION : NOTHING;
  }

  /** In small letters, with one space between words, however they were joined. */
  static String wordsOf(String label) {
    String spaced =
        ASIDE
            .matcher(
                CAMEL
                    .matcher(label.substring(0, Math.min(label.length(), MAX_CHARS)))
                    .replaceAll(" "))
            .replaceAll(" ");
    return spaced.toLowerCase(Locale.ROOT).strip().replaceAll(" +", " ");
  }

  /** Whether a value under such a name is taken for a secret. */
  boolean fits(String value) {
    return !Shape.isPlaceholder(value)
        && switch (this) {
          case PASSWORD -> Shape.likeAPassword(value);
          case SECRET -> Shape.likeAToken(value);
          case SOME_KEY, MENTION ->
              value.length() >= 20 && Shape.looksRandom(value) && !Shape.likeAnAddress(value);
          case NOTHING, ORDINARY -> false;
        };
  }

  Span.Kind kind() {
    return this == PASSWORD ? Span.Kind.PASSWORD : Span.Kind.KEY;
  }
}
