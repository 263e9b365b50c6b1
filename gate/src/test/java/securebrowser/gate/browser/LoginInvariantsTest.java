package securebrowser.gate.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static securebrowser.common.SignIn.Flag.LENT;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;
import securebrowser.common.Messages;
import securebrowser.common.Request;
import securebrowser.gate.browser.FakeProfile.Session;

/** What holds after any order of calls, logins, logouts and faults in two sessions. */
class LoginInvariantsTest {
  enum Move {
    OPEN,
    OPEN_PUBLIC_PAGE_AND_EVALUATE,
    OPEN_ELSEWHERE,
    PAGE_REQUEST,
    WATCH,
    LOGIN,
    NEW_SIGN_IN,
    LOGOUT,
    EXPIRE,
    CLOSE,
    CLOSE_WITH_LOST_ANSWER,
    CLOSE_ON_FULL_DISK,
    KILL
  }

  record Step(Move move, int session, int site) {}

  private final Set<String> lent = new HashSet<>();
  // Collected, since the gate would catch what a listener throws.
  private final List<String> wrongReturns = new ArrayList<>();
  private Path home;
  private FakeProfile profile;
  private List<Session> sessions;

  @BeforeTry
  void begin() throws IOException {
    home = Files.createTempDirectory("logins");
    profile = new FakeProfile(home);
    sessions = List.of(profile.session(), profile.session());
    lent.clear();
    wrongReturns.clear();
    profile.keeper.flagListener = this::checkReturn;
  }

  @AfterTry
  void end() throws IOException {
    profile.close();
    try (Stream<Path> files = Files.walk(home)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }

  @Property(seed = "5", tries = 50)
  void invariantsHold(
      @ForAll boolean appRotates, @ForAll boolean spaRotates, @ForAll("steps") List<Step> steps) {
    profile.app.rotates = appRotates;
    profile.spa.rotates = spaRotates;
    profile.app.login();
    for (Step step : steps) {
      take(step.move(), sessions.get(step.session()), profile.sites.get(step.site()));
      assertThat(sessions.stream().flatMap(session -> session.started.stream()))
          .as("no login enters where script has run")
          .allMatch(browser -> browser.exposedTokens.isEmpty());
      assertThat(wrongReturns).isEmpty();
      assertThat(profile.sites).as("no spent token is sent").allMatch(site -> site.replays == 0);
    }
  }

  @Provide
  Arbitrary<List<Step>> steps() {
    Arbitrary<Move> moves =
        Arbitraries.oneOf(
            Arbitraries.of(Move.class),
            Arbitraries.of(
                Move.OPEN, Move.OPEN_PUBLIC_PAGE_AND_EVALUATE, Move.LOGIN, Move.NEW_SIGN_IN));
    return Combinators.combine(moves, Arbitraries.of(0, 1), Arbitraries.of(0, 1))
        .as(Step::new)
        .list()
        .ofMinSize(10)
        .ofMaxSize(25);
  }

  private void take(Move move, Session session, FakeSite site) {
    switch (move) {
      case OPEN -> {
        boolean saved = site.savedToken().isPresent();
        boolean signedIn = session.open(site).isSignedIn();
        assertThat(signedIn).as("signed in").isEqualTo(saved);
      }
      case OPEN_PUBLIC_PAGE_AND_EVALUATE -> {
        session.open(site.origin + "/public");
        boolean runs = session.evaluate();
        assertThat(runs && site == profile.spa && session.holds(site))
            .as("script runs beside a token that it can read")
            .isFalse();
      }
      case OPEN_ELSEWHERE -> session.open("https://elsewhere.example/");
      case PAGE_REQUEST -> {
        if (isOn(session, site)) {
          session.browser().request(site);
          session.watch();
        }
      }
      case WATCH -> session.watch();
      case LOGIN -> site.login();
      case NEW_SIGN_IN -> site.signIn("ann");
      case LOGOUT -> {
        profile.keeper.logout(site.name);
        sessions.forEach(each -> each.agent.enforce());
        assertThat(sessions).as("a logout removes").noneMatch(each -> each.holds(site));
      }
      case EXPIRE -> site.expire();
      case CLOSE, CLOSE_WITH_LOST_ANSWER, CLOSE_ON_FULL_DISK, KILL -> close(move, session, site);
    }
  }

  /** The page uses its token one last time, before the watch can see it. */
  private void close(Move how, Session session, FakeSite site) {
    if (isOn(session, site)) {
      if (how == Move.CLOSE_WITH_LOST_ANSWER) {
        site.visit(session.browser().state);
        session.browser().hasUnansweredRequest = true;
      } else {
        session.browser().request(site);
      }
      if (how == Move.KILL) {
        session.killBrowser();
      }
    }
    if (how == Move.CLOSE_ON_FULL_DISK) {
      profile.keeper.failing.add(Request.ROTATE);
    }
    session.agent.close();
    profile.keeper.failing.clear();
  }

  private static boolean isOn(Session session, FakeSite site) {
    return session.holds(site) && session.browser().origin().equals(site.origin);
  }

  private void checkReturn(Messages.Flagging flagging) {
    if (flagging.flag() != LENT) {
      return;
    }
    if (flagging.on()) {
      lent.add(flagging.signIn());
      return;
    }
    if (!lent.remove(flagging.signIn())) {
      wrongReturns.add("given back twice, or never borrowed: " + flagging.signIn());
    }
    for (FakeSite site : profile.sites) {
      Optional<String> id = profile.keeper.saved().signIn(site.name).map(login -> login.id());
      if (id.equals(Optional.of(flagging.signIn()))
          && site.savedToken().filter(site.spent::contains).isPresent()) {
        wrongReturns.add("given back with a spent token: " + flagging.signIn());
      }
    }
  }
}
