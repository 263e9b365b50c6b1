package securebrowser.pages;

import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Stream;

/** What a button, a heading or an address says that its form is for. */
enum Topic {
  SIGN_IN,
  /** "Sign in or register", "Accept and log in", or a word that means both. */
  EITHER,
  ANOTHER_TASK,
  NONE;

  /**
   * Of words for a person. "Forgot your login?" is no sign-in, and "Save and log in" may be none.
   */
  static Topic of(String words) {
    boolean signsIn = Keywords.SIGN_IN.in(words);
    boolean signsUp = Keywords.SIGN_UP.in(words);
    if (Keywords.FORGOT.in(words) || Keywords.RESET.in(words)) {
      return ANOTHER_TASK;
    }
    if (signsIn && !Keywords.SIGN_IN_OR_UP.in(words)) {
      return signsUp || Keywords.OTHER_TASK.in(words) || Keywords.ACCEPT.in(words)
          ? EITHER
          : SIGN_IN;
    }
    if (signsUp || Keywords.OTHER_TASK.in(words)) {
      return ANOTHER_TASK;
    }
    return signsIn ? EITHER : NONE;
  }

  /** Of ids, classes and addresses, with spaces between them. */
  static Topic ofNames(String names) {
    Set<Topic> topics = EnumSet.noneOf(Topic.class);
    Stream.of(names.split(" +", -1)).map(Topic::ofPath).forEach(topics::add);
    topics.remove(NONE);
    return topics.size() > 1 ? EITHER : topics.stream().findAny().orElse(NONE);
  }

  /** The last part that says anything decides, as in /login/signup. */
  private static Topic ofPath(String path) {
    return Stream.of(path.split("[/?&]", -1))
        .map(Topic::of)
        .reduce(NONE, (earlier, later) -> later == NONE ? earlier : later);
  }
}
