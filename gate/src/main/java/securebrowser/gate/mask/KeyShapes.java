package securebrowser.gate.mask;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds keys by their known formats. */
final class KeyShapes {
  private static final List<String> SHAPES =
      List.of(
          "gh[pousr]_\\w{30,}+",
          "github_pat_\\w{30,}+",
          "gl(?:pat|rt|dt)-[\\w-]{20,}+",
          "glsa_\\w{32,}+",
          "sk-(?=[\\w-]{0,60}[A-Z0-9])[\\w-]{20,}+",
          "sk_(?:live|test)_\\w{16,}+",
          "rk_(?:live|test)_\\w{16,}+",
          "whsec_[\\w+/=]{24,}+",
          "xox[abeoprs]-[\\w-]{10,}+",
          "xapp-\\d-[\\w-]{10,}+",
          "AKIA[A-Z0-9]{16}",
          "ASIA[A-Z0-9]{16}",
          "AIza[\\w-]{35}",
          "ya29\\.[\\w-]{20,}+",
          "GOCSPX-[\\w-]{20,}+",
          "npm_[A-Za-z0-9]{36}",
          "pypi-[\\w-]{50,}+",
          "hf_[A-Za-z0-9]{30,}+",
          "ops_[\\w+/=-]{40,}+",
          "hvs\\.[\\w-]{24,}+",
          "do[opr]_v1_\\p{XDigit}{64}",
          "shp(?:at|ss|ca)_\\p{XDigit}{32}",
          "SG\\.[\\w-]{22}\\.[\\w-]{43}",
          "lin_api_\\w{32,}+",
          "dckr_pat_[\\w-]{24,}+",
          "AGE-SECRET-KEY-1[A-Z0-9]{58}",
          "gl(?:ptt|oas|cbt|soat|agent|ft|imt)-[\\w-]{20,}+",
          "glc_[\\w+/=]{32,}+",
          "sntry[su]_[\\w+/=]{40,}+",
          "sbp_\\p{XDigit}{40}",
          "sb_secret_[\\w-]{20,}+",
          "tskey-[a-z]+-[\\w-]{20,}+",
          "dp\\.(?:st|pt|sa|ct)\\.[\\w.-]{40,}+",
          "dapi\\p{XDigit}{32}",
          "gsk_[A-Za-z0-9]{40,}+",
          "r8_[A-Za-z0-9]{37}",
          "xai-[A-Za-z0-9]{60,}+",
          "xkeysib-[\\w-]{60,}+",
          "PMAK-[\\w-]{40,}+",
          "NRAK-[A-Z0-9]{27}",
          "ATATT3[\\w=-]{40,}+",
          "CCIPAT_\\w{40,}+",
          "nfp_[A-Za-z0-9]{36}",
          "pscale_(?:pw|tkn)_[\\w.-]{32,}+",
          "figd_[\\w-]{32,}+",
          "ntn_[A-Za-z0-9]{40,}+",
          "rubygems_\\p{XDigit}{48}",
          "sq0(?:atp|csp)-[\\w-]{22,}+",
          "pul-\\p{XDigit}{40}",
          "phx_[A-Za-z0-9]{32,}+",
          "bkua_\\w{40,}+",
          "hvb\\.[\\w-]{24,}+",
          "otpauth://[^\\s\"'<>]++",
          "eyJ(?<![\\w-]eyJ)[\\w-]{8,}+\\.[\\w-]{8,}+\\.[\\w-]*+",
          "-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----[\\w\\s+/=\\\\:,]*+(?:-----END [A-Z ]{0,40}-----)?");

  // By their first two characters, so that most positions cost one array read.
  private static final @Nullable Pattern[] BY_START = new Pattern[1 << 14];

  static {
    SHAPES.stream()
        .collect(
            Collectors.groupingBy(shape -> shape.charAt(0) << 7 | shape.charAt(1), joining("|")))
        .forEach((start, shapes) -> BY_START[start] = Pattern.compile(shapes));
  }

  private KeyShapes() {}

  /** The id of an AWS key is hidden only where nothing says that it is an id. */
  static void find(String text, Set<String> ordinary, Consumer<Span> found) {
    for (int i = 0; i + 1 < text.length(); i++) {
      char first = text.charAt(i);
      char second = text.charAt(i + 1);
      Pattern shape = (first | second) < 128 ? BY_START[first << 7 | second] : null;
      if (shape != null
          && (i == 0
              || !Character.isLetterOrDigit(text.charAt(i - 1))
              || text.startsWith("\\n", i - 2)
              || text.startsWith("%", i - 3))) {
        Matcher key = shape.matcher(text).useTransparentBounds(true).region(i, text.length());
        if (key.lookingAt()) {
          boolean isId =
              Shape.isAwsId(key.group())
                  && (ordinary.contains(key.group())
                      || text.substring(Math.max(0, i - 24), i)
                          .matches("(?is).*(key.?id|credential)\\W*"));
          if (!isId && !key.group().matches("[^\\n]{0,16}([xX]{12,}|(?i:your)[_-].*)")) {
            found.accept(new Span(i, key.end(), Span.Kind.KEY));
          }
          i = key.end() - 1;
        }
      }
    }
  }
}
