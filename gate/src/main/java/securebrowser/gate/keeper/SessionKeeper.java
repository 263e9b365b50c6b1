package securebrowser.gate.keeper;

import securebrowser.common.ProfileName;
import securebrowser.common.Records;
import securebrowser.common.Request;

/** The gate's keeper, for the session with this number. */
public record SessionKeeper(KeeperConnection connection, ProfileName profile, long session)
    implements Keeper {
  @Override
  public <Q, A> A ask(Request<Q, A> request, Q question) {
    return connection.ask(request, question);
  }

  @Override
  public boolean isPassword(String text) {
    return !profile.isAnonymous()
        && Records.bytes(text).length <= Request.IS_PASSWORD.maxBytes()
        && ask(Request.IS_PASSWORD, text);
  }
}
