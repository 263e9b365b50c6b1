package securebrowser.gate.mask;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Picks the secrets in a page's own text, by what labels or announces them. */
final class TextSecrets {
  private static final int MAX_CHARS = 4096;
  private static final Pattern TOKEN =
      Pattern.compile("(?<![^\\s\"'“‘(:：])[^\\s\"'“”‘’(：]\\S{4,512}?(?=[\"'”’),.;:。]{0,4}(\\s|$))");
  private static final Pattern ANNOUNCES =
      words(
          "\\b(your|this|the new|new|following|generated)\\b.{0,40}(token|key|secret|password|credential)|(token|key|secret|password|credential).{0,30}(created|generated|below|:$)|\\bcopy\\b|again\\b|\\bonce\\b|safe|secure|kopier|copie|コピー|复制");
  private static final Pattern OF_ACCESS =
      words("\\bapi\\b|access|token|secret|credential|\\bkeys\\b|authenticat|licen[cs]e");
  private static final Pattern ENROLS =
      words(
          "authenticator|authentication app|two.?(factor|step)|2.?(fa|step)\\b|multi.?factor|\\b(t?otp|mfa)\\b|setup key|can.?t scan|cannot scan|qr.?code|zwei.?faktor|deux facteurs|dos (pasos|factores)");
  private static final Pattern SCANS = words("scan|escane|qr|スキャン|扫");
  private static final Pattern RECOVERS =
      words(
          "(recovery|back.?up|scratch|emergency|rescue|one.?time|single.?use) (code|key|token|pass)|app(lication)?(.specific)? password|wiederherstellungs|backup.?codes|codes? de (récupération|secours)|códigos? de (recupera|respaldo|seguridad)|リカバリー|恢复码");
  private static final Pattern SECRET_ADDRESS =
      words("(secret|private|hook|invit\\w+|reset|magic) (url|address|link)");
  private static final Pattern SEED =
      Pattern.compile(
          "\\b(?:[A-Z2-7]{16,128}|[a-z2-7]{16,128}|[A-Z2-7]{4}(?:[ -][A-Z2-7]{4}){3,31}|[a-z2-7]{4}(?:[ -][a-z2-7]{4}){3,31})\\b");
  private static final Pattern GROUPS =
      Pattern.compile("[A-Za-z0-9]{3,8}(?:[ -][A-Za-z0-9]{3,8}){1,11}");

  private final InspectedField word;
  private final NearbyText around;
  private final String text;
  private final Findings found;

  TextSecrets(InspectedField word, Findings found) {
    this.word = word;
    this.found = found;
    around = word.surroundings();
    text = word.value();
  }

  /** Whether the words beside a square picture say that it enrols an authenticator. */
  static boolean enrols(String text) {
    return ENROLS.matcher(text.replaceAll("(?i)qr.?code", "")).find() && SCANS.matcher(text).find();
  }

  void find() {
    if (text.length() > MAX_CHARS) {
      return;
    }
    Naming label = around.naming();
    if (label == Naming.ORDINARY
        || (Shape.isAwsId(text) && label != Naming.NOTHING && label != Naming.MENTION)) {
      found.ordinary().add(text);
    }
    if (text.startsWith("http")
        && SECRET_ADDRESS.matcher(word.label() + " " + word.before()).find()) {
      Stream.of(text.replaceFirst("^\\w+://[^/]*", "").split("[/?&=.-]", -1))
          .filter(part -> part.length() >= 16 && Shape.looksRandom(part))
          .forEach(part -> found.guess(part, Span.Kind.KEY));
    }
    if (word.linked()) {
      return;
    }
    if (label != Naming.ORDINARY) {
      findSeeds();
      findRecoveryCodes();
    }
    boolean alone = !text.contains(" ") && !text.contains("\n");
    boolean password = around.code() && label == Naming.PASSWORD;
    if (alone || (GROUPS.matcher(text).matches() && hasEvenGroups(text)) || password) {
      String notice = around.prose() + " " + String.join(" ", around.recent());
      if (((alone || hasEvenGroups(text)) && isSecret(text, label, notice))
          || (password && mayBeAPassword(text))) {
        found.guess(text, label.kind());
      }
      return;
    }
    for (Matcher token = TOKEN.matcher(text); token.find(); ) {
      String ahead = text.substring(Math.max(0, token.start() - 200), token.start()).strip();
      String clause =
          ahead.replaceFirst("(?s)^.*([.!?,;\\n]\\s|\\b(with|and|or|enter|use)\\s)", "");
      Naming naming = ahead.isEmpty() ? label : Naming.of(clause);
      if (RECOVERS.matcher(clause).find()
          && token.group().matches("(?=.*\\d)(?=.*[A-Za-z])[A-Za-z0-9]{8,}")
          && naming != Naming.ORDINARY) {
        found.guess(token.group(), Span.Kind.KEY);
      }
      if (isSecret(token.group(), naming, text)
          && (Shape.looksRandom(token.group()) || ahead.matches("(?s).*(:|\\bis)"))) {
        found.guess(token.group(), naming.kind());
      }
    }
  }

  /** An id is a secret only under a label that says so, or in a notice that hands it out. */
  private boolean isSecret(String value, Naming label, String notice) {
    if (Shape.isAwsId(value) || value.matches("pk_(live|test)_\\w+|ssh-\\w+|\\w+=[^=].*")) {
      return false;
    }
    return switch (label) {
      case SECRET, PASSWORD -> label.fits(value) && !value.matches("[0-9a-f]{7,12}");
      case SOME_KEY -> label.fits(value) && OF_ACCESS.matcher(around.all()).find();
      case MENTION ->
          label.fits(value)
              && around.column().isEmpty()
              && ANNOUNCES.matcher(notice).find()
              && (!Shape.likeAnId(value)
                  || notice.matches("(?is).*\\b(your|copy|again|once)\\b.*"));
      case NOTHING, ORDINARY -> false;
    };
  }

  /** A password can be any word, but not one that describes a state, such as "expired". */
  private static boolean mayBeAPassword(String text) {
    return !Shape.isPlaceholder(text)
        && !Shape.likeAnAddress(text)
        && (text.contains(" ")
            ? text.matches("[a-z]+( [a-z]+){3,}")
                && !text.matches("(.* )?(the|is|not|to|your|by|ago|has)( .*)?")
            : !text.matches(
                "(?i)\\p{L}+(ed|ing)|optional|default|hidden|unknown|password|strong|string"));
  }

  private void findSeeds() {
    if (ENROLS.matcher(around.all() + " " + text).find() || SCANS.matcher(around.prose()).find()) {
      for (Matcher seed = SEED.matcher(text); seed.find(); ) {
        if (seed.group().matches(".*\\d.*|[^a-z]*") && !Shape.isPlaceholder(seed.group())) {
          found.guess(seed.group(), Span.Kind.KEY);
        }
      }
    }
  }

  private void findRecoveryCodes() {
    if (!RECOVERS.matcher(around.all()).find() || Shape.isPlaceholder(text)) {
      return;
    }
    List<String> pieces =
        text.lines()
            .flatMap(
                line ->
                    Stream.of(
                        line.strip()
                            .replaceFirst("^\\d{1,2}[.)]\\s+", "")
                            .split("\\s{2,}|,\\s*|(?<=\\S{8}) (?=\\S{8})", -1)))
            .toList();
    for (String code : pieces) {
      boolean grouped =
          GROUPS.matcher(code).matches()
              && hasEvenGroups(code)
              && (code.matches(".*\\d.*|[^a-z]*|[a-z]{4}( [a-z]{4}){3}") || !code.contains(" "));
      if (code.length() >= 8
          && !Shape.likeAnAddress(code)
          && (grouped || code.matches("\\d{8,12}|(?=.*\\d)[A-Za-z0-9]{8,64}"))) {
        found.guess(code, Span.Kind.KEY);
      }
    }
  }

  private static boolean hasEvenGroups(String text) {
    return Stream.of(text.split("[ -]", -1)).map(String::length).distinct().count() == 1;
  }

  private static Pattern words(String regex) {
    return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
  }
}
