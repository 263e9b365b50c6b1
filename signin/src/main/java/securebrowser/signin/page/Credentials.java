package securebrowser.signin.page;

import java.util.Optional;
import securebrowser.common.Secret;

/** The secrets of one sign-in, each read only when a checked field asks for it. */
public interface Credentials {
  Secret username();

  /** Called once, just before the password is typed. */
  Secret password();

  /** A one-time code that is valid now; empty if there is no way to get one. */
  Optional<Secret> code();
}
