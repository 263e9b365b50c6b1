package securebrowser.signin;

import securebrowser.common.Failure;

/** A failure of a store, of which the page would show nothing. */
public final class StoreFailure extends Failure {
  private static final long serialVersionUID = 1;

  public StoreFailure(Failure cause) {
    super(describe(cause));
  }
}
