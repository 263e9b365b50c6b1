package securebrowser.signin.page;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import securebrowser.common.Origin;
import securebrowser.common.Secret;

/** The secrets of one sign-in, each read only when a checked field asks for it. */
public interface Credentials {
  Secret username();

  Secret password();

  /** A one-time code that is valid now. */
  Secret code();

  /** A mailed link on one of these origins, if the caller has passed one in by now. */
  Optional<SignInLink> link(Set<Origin> origins);

  /** Adds a link to what is {@link #known}. */
  void withhold(SignInLink link);

  /** In a lesson, where the last one may have run out. */
  Secret newCode();

  /** The secret of one of the site file's steps, counted from 0. */
  Secret ofStep(int step);

  /** Those that have been read so far, but for the user name. */
  List<Secret> known();

  Optional<Secret> knownName();
}
