package securebrowser.cli.log;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import securebrowser.common.Arguments;
import securebrowser.common.Text;

/** A moment as a person writes it. */
final class Since {
  private static final Pattern AGO =
      Pattern.compile(
          "(\\d{1,6}) ?(s|secs?|seconds?|m|mins?|minutes?|h|hours?|d|days?|w|weeks?)( ago)?");
  private static final Map<Character, Long> SECONDS_IN =
      Map.of('s', 1L, 'm', 60L, 'h', 3600L, 'd', 86_400L, 'w', 604_800L);

  private Since() {}

  static Instant parse(String written, ZonedDateTime now) {
    String text = Text.strip(written).toLowerCase(Locale.ROOT);
    Matcher ago = AGO.matcher(text);
    if (ago.matches()) {
      return now.toInstant()
          .minusSeconds(
              Long.parseLong(ago.group(1)) * SECONDS_IN.getOrDefault(ago.group(2).charAt(0), 1L));
    }
    LocalDate today = now.toLocalDate();
    String moment =
        text.replace("today", today.toString())
            .replace("yesterday", today.minusDays(1).toString())
            .replaceFirst("^(?=\\d:)", "0")
            .replaceFirst("^(?=\\d\\d:)", today + " ")
            .replaceFirst("^([\\d-]+)$", "$1 00:00")
            .replace(' ', 't');
    try {
      return moment.matches(".*t.*[z+-].*")
          ? OffsetDateTime.parse(moment).toInstant()
          : LocalDateTime.parse(moment).atZone(now.getZone()).toInstant();
    } catch (DateTimeException e) {
      throw new Arguments.Wrong(
          "--since takes a time such as 90m, 2h, 3d, today, 14:30 or \"2026-03-01 09:00\"");
    }
  }
}
