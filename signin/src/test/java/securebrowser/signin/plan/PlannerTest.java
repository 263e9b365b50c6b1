package securebrowser.signin.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import securebrowser.common.SiteName;
import securebrowser.common.Text;
import securebrowser.config.Site;
import securebrowser.pages.Pace;
import securebrowser.pages.Recordings;
import securebrowser.signin.Cases;

/** The state machine and its last lines, on surveys that a real browser took. */
class PlannerTest {
  @TestFactory
  Stream<DynamicTest> moves() {
    return Cases.of(
        PlannerTest.class,
        "moves.txt",
        row -> {
          String done =
              play(means(row.get(0)), List.of(row.get(1).split(", ")), Pace.valueOf(row.get(2)));
          return done.matches("(FAILED|NEEDS-HUMAN) .*") && done.contains(row.get(3))
              ? row.get(3)
              : done;
        });
  }

  private static Capabilities means(String has) {
    String seed = has.equals("seed") ? ", 'totp': 'local:c'" : "";
    String file =
        "{'origin': 'https://app.example', 'secrets': {'username': 'local:a', 'password': 'local:b'"
            + seed
            + "}}";
    Site site =
        Site.parse(new SiteName("app"), "app.json", file.replace('\'', '"').getBytes(UTF_8));
    return new Capabilities(site, false, has.equals("passkey"), has.equals("passkey"), false);
  }

  private static String play(Capabilities means, List<String> pages, Pace last) {
    MoveHistory progress = MoveHistory.START;
    for (int at = 0; ; ) {
      String[] name = (pages.get(at) + ":200").split(":", -1);
      boolean isLast = at == pages.size() - 1;
      Situation now =
          Situation.of(
              means, progress, Recordings.read(name[0], name[1]), isLast ? last : Pace.FINISHED);
      Move move = Planner.next(now);
      // Neither a touch nor a proof that fails changes the page.
      boolean idle =
          move instanceof Move.Touch
              || (move.equals(Move.PROVE) && now.pace().isAtLeast(Pace.SETTLED));
      if (isLast && !idle) {
        return words(now, move);
      }
      progress = progress.after(move, now.page());
      at += idle ? 0 : 1;
    }
  }

  private static String words(Situation now, Move move) {
    if (move instanceof Move.Stop stop) {
      Diagnosis.Result result = new Diagnosis(now, Text::quote).of(stop, Optional.empty());
      return (result.needsHuman() ? "NEEDS-HUMAN " : "FAILED ")
          + result.words()
          + (now.passwordWasAccepted(Optional.empty()) ? " (proved)" : " (counted)");
    }
    if (move instanceof Move.Send send) {
      return "send "
          + send.form().fields().stream()
              .map(field -> field.facts().names().strip().split(" ", 2)[0])
              .collect(joining(" "));
    }
    if (move instanceof Move.Click click) {
      return "click " + click.control().label();
    }
    return move instanceof Move.Pick pick
        ? "choose " + pick.offer().label().strip()
        : move.getClass().getSimpleName().toLowerCase(Locale.ROOT);
  }
}
