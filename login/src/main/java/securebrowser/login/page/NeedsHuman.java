package securebrowser.login.page;

import securebrowser.core.Failure;

/** The sign-in reached a step that only a person can take. */
public final class NeedsHuman extends Failure {
  private static final long serialVersionUID = 1;

  public NeedsHuman(String message) {
    super(message);
  }
}
