package securebrowser.signin.carry;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import securebrowser.common.BrowserState;
import securebrowser.common.Failure;
import securebrowser.config.Urls;

/** The search, against sites that are modelled by what they need. */
class NarrowingTest {
  private static final String SITE = "site.example";
  private static final List<String> HOSTS =
      IntStream.range(0, 7).mapToObj(i -> "h" + i + ".site.example").toList();

  private final List<Set<String>> tried = new ArrayList<>();

  @Property(seed = "12", tries = 200)
  void carriesExactlyWhatIsNeeded_thoughEachTokenIsGoodOnlyOnce(
      @ForAll @Size(max = 3) Set<@IntRange(max = 6) Integer> forThePage,
      @ForAll @Size(max = 3) Set<@IntRange(max = 6) Integer> forData) {
    int[] token = {0};
    Trial found =
        find(
            state -> {
              if (!own(token[0]).changedSince(state).isEmpty()
                  || !hostsOf(state).containsAll(named(forThePage))) {
                return signedOut(state);
              }
              return signedIn(state.with(own(++token[0])), named(forData), Set.of());
            });
    assertThat(found.signedIn()).isTrue();
    assertThat(hostsOf(found.state()))
        .isEqualTo(
            Stream.of(Set.of(SITE), named(forThePage), named(forData))
                .flatMap(Set::stream)
                .collect(toSet()));
    assertThat(own(token[0]).changedSince(found.state()).items()).isEmpty();
  }

  @Example
  void siteThatNeedsNoOtherHostIsTriedOnce() {
    find(state -> signedIn(state, Set.of(), Set.of()));
    assertThat(tried).containsExactly(Set.of(SITE));
  }

  @Example
  void loginThatDoesNotWorkIsTriedTwice() {
    assertThat(find(NarrowingTest::signedOut).signedIn()).isFalse();
    assertThat(tried).hasSize(2);
  }

  @Example
  void callThatIsRefusedAnywayCarriesNothing() {
    Trial found = find(state -> signedIn(state, Set.of(), Set.of(HOSTS.get(2))));
    assertThat(hostsOf(found.state())).containsExactly(SITE);
    assertThat(tried).hasSize(2);
  }

  @Example
  void siteThatGivesItselfALoginWithAnothersHelpThenDoesWithout() {
    Trial found =
        find(
            state ->
                own(1).changedSince(state).isEmpty() || hostsOf(state).contains(HOSTS.get(0))
                    ? signedIn(state.with(own(1)), Set.of(), Set.of())
                    : signedOut(state));
    assertThat(found.signedIn()).isTrue();
    assertThat(hostsOf(found.state())).containsExactly(SITE);
  }

  @Example
  void siteThatCannotLoadWithHalfItsLoginGetsTheOtherHalf() {
    Trial found =
        find(
            state -> {
              if (!hostsOf(state).contains(HOSTS.get(0))) {
                throw new Failure("too many redirects");
              }
              return signedIn(state, Set.of(), Set.of());
            });
    assertThat(hostsOf(found.state())).containsExactlyInAnyOrder(SITE, HOSTS.get(0));
  }

  @Example
  void siteThatNeverLoadsSaysSo() {
    assertThatThrownBy(
            () ->
                find(
                    state -> {
                      throw new Failure("cannot load");
                    }))
        .hasMessage("cannot load");
  }

  @Example
  void passingFailureCarriesNothing() {
    Trial found =
        find(state -> tried.size() == 1 ? signedOut(state) : signedIn(state, Set.of(), Set.of()));
    assertThat(hostsOf(found.state())).containsExactly(SITE);
  }

  @Example
  void loginThatAFailedTrialEndsIsNotReportedAsWorking() {
    Trial found =
        find(state -> tried.size() == 2 ? signedIn(state, Set.of(), Set.of()) : signedOut(state));
    assertThat(found.signedIn()).isFalse();
  }

  private Trial find(Function<BrowserState, Trial> site) {
    return Narrowing.find(
        own(0),
        HOSTS.stream().map(host -> Items.cookie(host, "x", true)).toList(),
        state -> {
          tried.add(hostsOf(state));
          return site.apply(state);
        });
  }

  /**
   * A page that calls the hosts in {@code asked}, which want their cookies, and those that refuse
   * all.
   */
  private static Trial signedIn(BrowserState state, Set<String> asked, Set<String> refusing) {
    Set<String> held = hostsOf(state);
    return new Trial(
        true,
        false,
        state,
        new DataCalls(
            calls(asked.stream().filter(held::contains)),
            calls(
                Stream.concat(
                    asked.stream().filter(host -> !held.contains(host)), refusing.stream()))));
  }

  private static Trial signedOut(BrowserState state) {
    return new Trial(false, false, state, DataCalls.NONE);
  }

  private static Set<DataCalls.Address> calls(Stream<String> hosts) {
    return hosts
        .map(host -> DataCalls.Address.of("https://" + host + "/data?t=1").orElseThrow())
        .collect(toSet());
  }

  private static BrowserState own(int token) {
    return Items.cookie(SITE, "token" + token, true);
  }

  private static Set<String> named(Set<Integer> numbers) {
    return numbers.stream().map(HOSTS::get).collect(toSet());
  }

  private static Set<String> hostsOf(BrowserState state) {
    return state.items().stream().map(Urls::domainOf).collect(toSet());
  }
}
