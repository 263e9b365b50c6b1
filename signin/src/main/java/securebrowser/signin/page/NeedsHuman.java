package securebrowser.signin.page;

import securebrowser.common.Failure;

/** The sign-in reached a step that only a person can take. */
public final class NeedsHuman extends Failure {
  private static final long serialVersionUID = 1;

  public NeedsHuman(String message) {
    super(message);
  }
}
