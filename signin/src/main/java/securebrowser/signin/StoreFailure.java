package securebrowser.signin;

import securebrowser.common.Failure;

/** A failure of a store or of the back-off, of which the page would show nothing. */
final class StoreFailure extends Failure {
  private static final long serialVersionUID = 1;

  StoreFailure(Failure cause) {
    super(describe(cause));
  }
}
