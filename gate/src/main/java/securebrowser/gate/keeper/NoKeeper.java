package securebrowser.gate.keeper;

import securebrowser.common.Failure;
import securebrowser.common.Messages;
import securebrowser.common.Request;
import securebrowser.common.SavedLogins;

/** What a signed-out gate has in a keeper's place: no login, no secret and no audit trail. */
public final class NoKeeper implements Keeper {
  @Override
  public long session() {
    return 0;
  }

  @Override
  public <Q, A> A ask(Request<Q, A> request, Q question) {
    return request.answer().cast(answerTo(request));
  }

  @Override
  public boolean isPassword(String text) {
    return false;
  }

  private static Object answerTo(Request<?, ?> request) {
    if (request.equals(Request.STAMP)) {
      return "";
    }
    if (request.equals(Request.LOAD)) {
      return SavedLogins.NOTHING;
    }
    if (request.equals(Request.RECORD)) {
      return Messages.NONE;
    }
    throw new Failure("this browser is signed out");
  }
}
